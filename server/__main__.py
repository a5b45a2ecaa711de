"""`python -m server --stdio`, which is `zhtypo server --stdio`."""

import sys

from server.cli import main

if __name__ == "__main__":
    sys.exit(main(["server", *sys.argv[1:]]))
