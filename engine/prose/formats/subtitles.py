"""SubRip, WebVTT and SubStation Alpha subtitles: the text of each cue."""

import re

from zhtypo.prose import quoting, stray
from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.run import Run, Use

_TIMING = r"[ \t]*+\d++:[\d:., \t]*+-->"
_CUE = re.compile(rf"^{_TIMING}.*\n((?:(?!{_TIMING})[ \t]*+\S.*\n?)*)", re.MULTILINE)
#: WebVTT's blocks that are not cues, and the line before a timing, which names its cue.
_NOT_TEXT = re.compile(r"^(?:WEBVTT|NOTE|STYLE|REGION)\b.*(?:\n.+)*|^.+\n\Z", re.MULTILINE)
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z0-9][^<>\n]*>|\{\\[^{}\n]*\}")

# The text is the tenth and last field.
_DIALOGUE = re.compile(r"^Dialogue:(?:[^,\n]*,){9}(.*)", re.MULTILINE)
_ASS_MARKUP = re.compile(r"\{[^{}]*\}|\\[Nnh]")
_ASS_SPACES = {r"\N": "\n", r"\n": "\n", r"\h": " "}


def read(source: str) -> list[Passage]:
    whole = Run.of(source).marked(Use.PROSE, quoting.SUBTITLE)
    cues = [whole.slice(*cue.span(1)) for cue in _CUE.finditer(source)]
    # A blank line or a mistyped timing leaves text outside any cue.
    *gaps, last = whole.split(_CUE)
    for gap in (*gaps, last.strip()):
        cues += [line for line in gap.sub(_NOT_TEXT, "").lines() if stray.is_sentence(line.text)]
    return [Passage(Role.LINES, cue.sub(_TAG, "")) for cue in cues]


def read_ass(source: str) -> list[Passage]:
    whole = Run.of(source).marked(Use.PROSE, quoting.SUBTITLE)
    cues = (whole.slice(*cue.span(1)) for cue in _DIALOGUE.finditer(source))
    return [
        Passage(Role.LINES, cue.sub(_ASS_MARKUP, lambda match: _ASS_SPACES.get(match[0], "")))
        for cue in cues
    ]
