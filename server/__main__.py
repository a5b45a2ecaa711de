"""`python -m server --stdio`, which is `zhtypo server --stdio`."""

import sys

from zhtypo.__main__ import main

if __name__ == "__main__":
    sys.exit(main(["server", *sys.argv[1:]]))
