"""The arguments of `zhtypo annotate`. `copies.py` does the work, and loads only when it runs."""

import argparse

from zhtypo.system.language import tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="FILE", help=tr("a Word file or a PDF; it is never changed"))
    add(
        "--output",
        "-o",
        metavar="OUT",
        help=tr("the copy, or a folder for the copies (default: NAME.校对.docx beside the file)"),
    )
    add("--force", action="store_true", help=tr("overwrite a copy that is already there"))
    parser.set_defaults(stdin_filename=None, no_gitignore=False)


def run(arguments: argparse.Namespace) -> int:
    from zhtypo.cli.copies import write_copies

    return write_copies(arguments)
