"""The real server, whose real scorer is disturbed by certain words.

故障 makes it print and raise. 稍候 makes it create `held` in the folder given as the argument,
and wait for `go` to appear there, as indexing a `slow.txt` does.
Its suspects are the words of `MARKED`, whatever the model and its decision say.
A sweep of the folder leaves `swept` there.
Letters at the cursor stay half-typed for good, and fixing on save does not wait for a check.
It has the rules of `RULES` too, each of which stands for a class of real ones.
"""

import os
import re
import sys
import time
from pathlib import Path

from zhtypo import decide
from zhtypo.findings import Suspect
from zhtypo.lsp import display, menu, serve, workspace
from zhtypo.lsp.folders import Folders
from zhtypo.models.scoring import Scorer
from zhtypo.project.index import index
from zhtypo.rules import Fault, Rule, all_rules
from zhtypo.rules.others import first_place
from zhtypo.thresholds import CERTAIN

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


def unpaired(pattern):
    def find(context):
        for run in context.paragraphs:
            for match in re.finditer(pattern, run.text):
                yield Fault(run, *match.span(), ("",), CERTAIN)

    return find


def minority(context):
    """甲名 is wrong if 乙名 is in another file, or failing that in this one."""
    for run in context.sentences:
        for match in re.finditer("甲名", run.text):
            place = context.others and context.others.place("乙名")
            if place := place or first_place(context.document, "乙名"):
                yield Fault(run, *match.span(), ("乙名",), related=place)


def rule(id, find, **more):
    return Rule(id, "怪词", message="“{wrong}”应为“{right}”", wrong=(), sound=(), find=find, **more)


RULES = [
    rule("term/odd", odd, listable=True),
    rule("term/minority", minority),
    rule("punctuation/test-open", unpaired("〖(?!.*〗)"), waits_for_typing=True),
    rule("punctuation/test-paragraph", unpaired("⟦(?!.*⟧)")),
    rule("numbering/test-whole", unpaired("※"), needs_whole=True),
]


def slow_entry(path, *more):
    if path.name == "slow.txt":
        while not Path(sys.argv[1], "go").exists():
            time.sleep(0.005)
    return real_entry(path, *more)


async def sweep(*arguments):
    finished = await real_sweep(*arguments)
    Path(sys.argv[1], "swept").touch()
    return finished


if __name__ == "__main__":
    display.COMPOSING = workspace._PATIENCE = 3600
    menu.SAVE_PATIENCE = 0
    real_sweep, Folders.sweep = Folders.sweep, sweep
    all_rules().update({each.id: each for each in RULES})
    real_entry, index.entry_of = index.entry_of, slow_entry
    Scorer.score = score
    decide.confidence = lambda model, suspect, *_: suspect.confidence
    sys.exit(serve())
