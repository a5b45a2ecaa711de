"""The real server, less the deadlines that a loaded machine could miss."""

import sys

from zhtypo.lsp import comments, menu, serve, workspace

if __name__ == "__main__":
    menu.SAVE_PATIENCE = comments._MENU_PATIENCE = workspace._PATIENCE = 3600
    sys.exit(serve())
