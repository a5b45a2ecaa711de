"""The real server, less the deadlines that a loaded machine could miss.

`test/objects` answers how many objects it holds, outside the caches of a fixed size.
"""

import gc
import sys

from zhtypo.lsp import comments, menu, serve, workspace
from zhtypo.lsp.handlers import Handlers

real_table = Handlers.table


def table(self):
    def objects(_):
        self._session.models.recent._kept.clear()
        for module in [each for name, each in sys.modules.items() if name.startswith("zhtypo")]:
            for each in vars(module).values():
                if hasattr(each, "cache_info") and each.cache_info().maxsize:
                    each.cache_clear()
        gc.collect()
        return sys.getallocatedblocks()

    return real_table(self) | {"test/objects": objects}


if __name__ == "__main__":
    menu.SAVE_PATIENCE = comments._MENU_PATIENCE = workspace._PATIENCE = 3600
    Handlers.table = table
    sys.exit(serve())
