"""The real server, whose real scorer is disturbed by certain words.

故障 makes it print and raise. 稍候 makes it create `held` in the folder given as the argument,
and wait for `go` to appear there.
"""

import os
import sys
import time
from pathlib import Path

from zhtypo.lsp import serve
from zhtypo.models.scoring import Scorer

real_score = Scorer.score


def score(self, texts):
    text = "".join(texts)
    if "故障" in text:
        print("noise", flush=True)
        os.write(1, b"Content-Length: 5\r\n\r\nnoise")
        raise RuntimeError("disturbed")
    if "稍候" in text:
        Path(sys.argv[1], "held").touch()
        while not Path(sys.argv[1], "go").exists():
            time.sleep(0.005)
    return real_score(self, texts)


if __name__ == "__main__":
    Scorer.score = score
    sys.exit(serve())
