"""The arguments of `zhtypo correct`. `corpus.py` does the work, and loads only when it runs."""

import argparse
from contextlib import suppress

from zhtypo.system.language import tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = tr("Exit status: 0 when done, 1 if some records were bad, 2 on an error.")
    add = parser.add_argument
    add("input", metavar="IN", help=tr("a file, plain or gzipped, or - for stdin; never changed"))
    add(
        "--output",
        "-o",
        metavar="OUT",
        help=tr("default: stdout. With a file, a run that was stopped goes on where it was"),
    )
    add(
        "--field",
        action="append",
        metavar="NAME",
        help=tr("a key, a path such as a.b, or a column; may be repeated (default: text)"),
    )
    add("--edits", action="store_true", help=tr("add what was changed to each record"))
    add(
        "--min-confidence",
        type=_confidence,
        default=0.0,
        metavar="P",
        help=tr("apply only what is this sure (default: all that is reported)"),
    )
    add("--format", choices=("text", "jsonl", "csv", "tsv"), help=tr("default: by the file's name"))
    add("--no-header", action="store_true", help=tr("the table has none: --field counts from 1"))
    add("--force", action="store_true", help=tr("replace OUT if it is already there"))
    add("--restart", action="store_true", help=tr("discard the work of a run that was stopped"))


def run(arguments: argparse.Namespace) -> int:
    from zhtypo.cli.corpus import correct

    return correct(arguments)


def _confidence(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(tr("expected a number from 0 to 1"))
