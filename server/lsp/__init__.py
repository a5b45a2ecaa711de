"""The language server."""

import gc
import os
import sys
from typing import BinaryIO

from zhtypo.system.language import speak_chinese

#: Seconds that work in progress gets to wind down at the end. All that it writes is atomic.
_GRACE = 1.0


def serve() -> int:
    """Speaks LSP on stdin and stdout until the editor is done. Returns the exit status."""
    import asyncio
    import logging
    import threading

    speak_chinese()
    source, output = claim_stdio()
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    # It warns of what is normal, such as a cancellation that crosses with the answer.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    # How long a busy worker keeps the protocol thread waiting, at each read and write. The
    # default is 5 ms.
    sys.setswitchinterval(0.0002)

    # What the imports build is never garbage, and looking through it costs a tenth of the start.
    gc.disable()
    from zhtypo.lsp.lifecycle import run

    gc.freeze()
    # Reading a long document makes many objects, and each collection holds up every thread.
    gc.set_threshold(50_000)
    gc.enable()

    async def main() -> int:
        status = await run(source, output)
        deadline = threading.Timer(_GRACE, os._exit, [status])
        deadline.daemon = True
        deadline.start()
        return status

    return asyncio.run(main())


def claim_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol to descriptors of its own, where no library's `print` can corrupt it."""
    source, output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return source, output
