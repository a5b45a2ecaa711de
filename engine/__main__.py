"""The `zhtypo` command, and `python -m zhtypo`: the one place that knows every front end."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from zhtypo import cli


def main(argv: Sequence[str] | None = None) -> int:
    # Or importing NumPy starts a thread for each core, which spins although it is given no work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = cli.parse(sys.argv[1:] if argv is None else argv)
    if arguments.command == "server":
        from zhtypo.lsp import serve

        return serve()
    if arguments.command == "web":
        arguments.run = _web
    return cli.run(arguments)


def _web(arguments: Namespace) -> int:
    from zhtypo import web
    from zhtypo.cli.targets import overrides_of

    return web.serve(arguments.port, not arguments.no_browser, overrides_of(arguments))


if __name__ == "__main__":
    sys.exit(main())
