"""The command line's grammar."""

import argparse
import codecs
import json
from collections.abc import Sequence
from typing import Any, get_args

from zhtypo.cli import annotate as annotation
from zhtypo.cli import correct as correction
from zhtypo.cli import model
from zhtypo.cli.parser import Parser
from zhtypo.config.settings import FIELDS, Level
from zhtypo.rules import selectors
from zhtypo.system.language import tr
from zhtypo.system.paths import absolute, real


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = Parser(prog="zhtypo", description=tr("A Chinese typo checker."))
    parser.add_argument(
        "--version", action=_Version, nargs=0, help=tr("print the version and exit")
    )
    commands = parser.add_subparsers(title=tr("commands"), dest="command", required=True)

    check = commands.add_parser(
        "check",
        help=tr("check files, folders or standard input"),
        usage=tr("%(prog)s [options] [PATH... | -]"),
        description=tr("Findings go to stdout, all else to stderr."),
        epilog=tr("Exit status: 0 if clean, 1 with findings at or above --fail-on, 2 on an error."),
        allow_abbrev=False,
    )
    check.set_defaults(command="check", run=_check)
    _add_input(check)
    _add_work(check)
    _add_output(check)
    _add_settings(check)

    annotate = commands.add_parser(
        "annotate", help=tr("write a marked-up copy of a Word or PDF file"), allow_abbrev=False
    )
    annotate.set_defaults(run=annotation.run)
    annotation.add_arguments(annotate)
    _add_work(annotate)
    annotate.add_argument(
        "--no-baseline", action="store_true", help=tr("report accepted findings too")
    )
    _add_settings(annotate)

    correct = commands.add_parser(
        "correct", help=tr("correct a corpus of text lines, JSONL, CSV or TSV"), allow_abbrev=False
    )
    correct.set_defaults(run=correction.run)
    correction.add_arguments(correct)
    correct.add_argument("--encoding", type=_encoding, metavar="NAME", help=tr("default: UTF-8"))
    correct.add_argument(
        "--jobs", "-j", type=_count, metavar="N", help=tr("cores to use (default: all)")
    )
    _add_settings(correct)

    web = commands.add_parser("web", help=tr("open the review page in a browser"))
    web.add_argument(
        "--port", type=_port, default=0, metavar="N", help=tr("default: 8327, or any free one")
    )
    web.add_argument("--no-browser", action="store_true", help=tr("only print the page's address"))
    _add_settings(web)

    server = commands.add_parser("server", help=tr("run the language server"))
    server.add_argument(
        "--stdio", action="store_true", help=tr("talk on stdin and stdout (default)")
    )
    # vscode-languageclient appends this. The same id comes in the `initialize` request.
    server.add_argument("--clientProcessId", help=argparse.SUPPRESS)

    models = commands.add_parser("model", help=tr("install the neural model, or show its state"))
    models.set_defaults(run=model.run)
    model.add_arguments(models)

    rules = commands.add_parser("rules", help=tr("list the rules"))
    rules.add_argument(
        "--markdown", action="store_true", help=tr("with examples, as in docs/rules.md")
    )
    rules.set_defaults(run=_rules)

    schema = commands.add_parser("schema", help=tr("print the JSON Schema of zhtypo.toml"))
    schema.set_defaults(run=_schema)

    if list(argv[:1]) != ["check"]:
        return parser.parse_args(argv)
    # Only a parser without subcommands can take paths on both sides of an option.
    arguments = (
        check.parse_args(argv[1:]) if "--" in argv else check.parse_intermixed_args(argv[1:])
    )
    _reject_conflicts(check, arguments)
    return arguments


def _add_input(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths", nargs="*", metavar="PATH", help=tr("a file, a folder, or - for stdin (default: .)")
    )
    add(
        "--stdin-filename",
        metavar="PATH",
        help=tr("the name that gives stdin its format and config"),
    )
    add(
        "--encoding",
        type=_encoding,
        metavar="NAME",
        help=tr("read in this encoding; do not detect"),
    )
    add("--since", metavar="REV", help=tr("only lines changed since the merge base with REV"))
    add("--staged", action="store_true", help=tr("only the lines that are staged in git"))
    add("--office", action=argparse.BooleanOptionalAction, help=tr("check Office files in folders"))
    add("--no-gitignore", action="store_true", help=tr("also check files that git ignores"))


def _add_work(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--no-cache", action="store_true", help=tr("neither read nor write cached results"))
    add("--jobs", "-j", type=_count, metavar="N", help=tr("cores to use (default: all)"))


def _add_output(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("output and fixes")).add_argument
    add(
        "--format",
        choices=("text", "json", "sarif", "github", "html", "csv"),
        help=tr("default: text"),
    )
    add("--output", "-o", type=absolute, metavar="FILE", help=tr("write the report there"))
    add("--verbose", "-v", action="store_true", help=tr("name each file that is skipped"))
    add("--summary", action="store_true", help=tr("group repeated findings, as word list lines"))
    add("--fix", action="store_true", help=tr("apply the safe fixes, and report the rest"))
    add(
        "--unsafe-fixes",
        action="store_true",
        help=tr("with --fix or --diff: every first suggestion"),
    )
    add("--diff", action="store_true", help=tr("print the safe fixes as a patch; change nothing"))
    add("--interactive", "-i", action="store_true", help=tr("ask about each finding that is left"))
    add("--write-baseline", action="store_true", help=tr("accept all of today's findings"))
    add("--no-baseline", action="store_true", help=tr("report accepted findings too"))


def _add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("settings, which override zhtypo.toml")).add_argument
    add("--config", metavar="FILE", help=tr("use this config file and not the nearest"))
    for key, about in {
        "model": tr("auto (default) downloads bert once; ngram never uses the network"),
        "sensitivity": tr("default: normal"),
        "script": tr("auto (default) lets each document decide"),
        "spacing": tr("a space between Chinese and Latin letters or digits"),
        "quotes": tr("the quotation marks to use"),
        "vocabulary": tr("the region whose words to use"),
        "fail_on": tr("the least severity that exits with 1 (default: info)"),
    }.items():
        add(f"--{key.replace('_', '-')}", choices=get_args(FIELDS[key].type), help=about)
    add(
        "--severity",
        type=_severity,
        action="append",
        metavar="RULE=LEVEL",
        help=tr("such as de=off"),
    )
    for key, about in {
        "select": tr("report only these"),
        "ignore": tr("do not report these"),
    }.items():
        add(f"--{key}", type=_selectors, action="extend", metavar="KIND|RULE,...", help=about)
    add(
        "--strings", action=argparse.BooleanOptionalAction, help=tr("check string literals in code")
    )
    add(
        "--fix-strings",
        action=argparse.BooleanOptionalAction,
        help=tr("fix strings and data values"),
    )
    add(
        "--project-evidence",
        action=argparse.BooleanOptionalAction,
        help=tr("judge names and terms by the project's other files too"),
    )
    add("--include", action="append", metavar="GLOB", help=tr("check only matching files"))
    add("--exclude", action="append", metavar="GLOB", help=tr("skip matching files"))
    for noun, about in {
        "word": tr("allowed words"),
        "name": tr("proper names"),
        "replacement": tr("`wrong right` pairs"),
    }.items():
        add(f"--{noun}-file", dest=f"{noun}_files", action="append", metavar="FILE", help=about)


def _reject_conflicts(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    for one, others in {
        "diff": ("fix", "interactive", "write_baseline", "summary", "format", "output"),
        "write_baseline": (
            "fix",
            "interactive",
            "summary",
            "format",
            "no_baseline",
            "since",
            "staged",
            "output",
        ),
        "summary": ("format",),
    }.items():
        for other in others:
            if getattr(arguments, one) and getattr(arguments, other):
                message = tr("--{one} does not go with --{other}", one=one, other=other)
                parser.error(message.replace("_", "-"))
    if arguments.output and real(arguments.output) in (real(absolute(p)) for p in arguments.paths):
        parser.error(tr("--output would overwrite a file that is being checked"))
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        parser.error(tr("--unsafe-fixes goes with --fix or --diff"))
    if arguments.stdin_filename and not arguments.paths:
        arguments.paths = ["-"]
    if "-" in arguments.paths:
        if len(arguments.paths) > 1:
            parser.error(tr("- does not go with other paths"))
        if arguments.since is not None or arguments.staged:
            parser.error(tr("--since and --staged do not go with -"))
        if arguments.interactive:
            parser.error(tr("--interactive needs stdin for your answers"))
        if arguments.write_baseline and not arguments.stdin_filename:
            parser.error(tr("--write-baseline needs --stdin-filename to go with -"))
    elif arguments.stdin_filename:
        parser.error(tr("--stdin-filename goes with - alone"))


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(tr("unknown encoding {name!r}", name=name)) from None
    return codecs.lookup(name).name


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(tr("expected a whole number from 1 up"))
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(tr("expected a port, from 0 to 65535"))
    return int(text)


def _selectors(text: str) -> list[str]:
    names = [name.strip() for name in text.replace("，", ",").split(",")]
    for name in names:
        if name not in selectors():
            raise argparse.ArgumentTypeError(
                tr("{name!r} is no kind or rule; see `zhtypo rules`", name=name)
            )
    return names


def _severity(text: str) -> tuple[str, str]:
    name, _, level = text.partition("=")
    if level not in get_args(Level) or len(_selectors(name)) > 1:
        raise argparse.ArgumentTypeError(
            tr("expected RULE={levels}", levels="|".join(get_args(Level)))
        )
    return name.strip(), level


def _check(arguments: argparse.Namespace) -> int:
    from zhtypo.cli.check import check

    return check(arguments)


def _rules(arguments: argparse.Namespace) -> int:
    from zhtypo.cli import rules

    print(rules.manual() if arguments.markdown else rules.table())
    return 0


def _schema(arguments: argparse.Namespace) -> int:
    from zhtypo.config.schema import config_schema

    print(json.dumps(config_schema(selectors()), ensure_ascii=False, indent=2))
    return 0


class _Version(argparse.Action):
    """Reading the package's metadata takes too long to do on every run."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"zhtypo {version('zhtypo')}")
        parser.exit()
