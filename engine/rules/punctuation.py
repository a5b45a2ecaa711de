"""Faults of punctuation, after GB/T 15834-2011."""

import re
from collections.abc import Iterator

from zhtypo.findings import Severity
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule


def _ellipsis_and_etc(context: Context) -> Iterator[Fault]:
    for run in context.paragraphs:
        for match in re.finditer("……等(?=[，。])", run.text):
            yield Fault(run, *match.span(), ("等", "……"))


ELLIPSIS_ETC = Rule(
    "punctuation/ellipsis-etc",
    "省略号与“等”并用",
    message="省略号与“等”意思重复，留一个即可",
    find=_ellipsis_and_etc,
    severity=Severity.INFO,
    wrong=("院里种着桃、李、杏[……等→等]。",),
    sound=("你……等我一下。",),
)
