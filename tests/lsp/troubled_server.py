"""The real server, whose real scorer is disturbed by certain words.

故障 makes it print and raise. 稍候 makes it create `held` in the folder given as the argument,
and wait for `go` to appear there. Its suspects are the words of `MARKED`, whatever the model says.
One more rule finds the words of `ODD`.
"""

import os
import re
import sys
import time
from pathlib import Path

from zhtypo.findings import Suspect
from zhtypo.lsp import serve
from zhtypo.models.scoring import Scorer
from zhtypo.rules import Fault, Rule, all_rules

MARKED = {"按装": ("安装",), "布署": ("部署",)}
ODD = {"存疑": (), "冗词": ("",)}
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
    real_score(self, texts)
    return [tuple(map(suspect, re.finditer("|".join(MARKED), each))) for each in texts]


def suspect(match):
    return Suspect(*match.span(), MARKED[match[0]], "extra", 0.8)


def odd(context):
    for run in context.document.sentences:
        for match in re.finditer("|".join(ODD), run.text):
            yield Fault(run, *match.span(), ODD[match[0]])


if __name__ == "__main__":
    message = "“{wrong}”应为“{right}”"
    rule = Rule("term/odd", "怪词", message=message, wrong=(), sound=(), find=odd, listable=True)
    all_rules()[rule.id] = rule
    Scorer.score = score
    sys.exit(serve())
