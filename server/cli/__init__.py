"""The command line. Each subcommand imports what it needs only when it runs."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from zhtypo.cli import terminal
from zhtypo.cli.arguments import parse_arguments
from zhtypo.system.native import runtime_advice
from zhtypo.system.problems import Problem, reason_for
from zhtypo.system.workers import collect_seldom


def parse(argv: Sequence[str]) -> Namespace:
    terminal.set_up()
    return parse_arguments(_mark_files(argv) if "PRE_COMMIT" in os.environ else argv)


def run(arguments: Namespace) -> int:
    """Returns the exit status."""
    collect_seldom()
    try:
        status = int(arguments.run(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # That one is only `| head`.
            reason = reason_for(error)
            terminal.say(Problem(error.filename, reason) if error.filename else reason)
        # Or Python would try again on exit to flush what could not be written.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except Exception as error:  # noqa: BLE001 - Python's own status, 1, would mean "typos found".
        import traceback

        if advice := runtime_advice(error):
            terminal.say(advice)
        else:
            traceback.print_exc()
        return 2
    return status


def _mark_files(argv: Sequence[str]) -> list[str]:
    """pre-commit appends files' names to the user's `args` with no `--` between them."""
    return [f"./{each}" if each[:1] == "-" and Path(each).is_file() else each for each in argv]
