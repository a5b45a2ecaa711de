"""SubRip, WebVTT and SubStation Alpha subtitles: the text of each cue."""

import re

from engine.prose.passage import Passage, Role
from engine.prose.run import Run

_CUE = re.compile(r"^[\d:., \t]*+-->.*\n((?:(?!.*-->)[ \t]*+\S.*\n?)+)", re.MULTILINE)
_TAG = re.compile(r"<rt>[^<]*|<[^<>\n]*>|\{\\[^{}\n]*\}")

# The text is the tenth and last field.
_DIALOGUE = re.compile(r"^Dialogue:(?:[^,\n]*,){9}(.*)", re.MULTILINE)
_ASS_MARKUP = re.compile(r"\{[^{}]*\}|\\[Nnh]")
_ASS_SPACES = {r"\N": "\n", r"\n": "\n", r"\h": " "}


def read(source: str) -> list[Passage]:
    cues = (Run.of(source).slice(*cue.span(1)) for cue in _CUE.finditer(source))
    return [Passage(Role.LINES, cue.sub(_TAG, "")) for cue in cues]


def read_ass(source: str) -> list[Passage]:
    cues = (Run.of(source).slice(*cue.span(1)) for cue in _DIALOGUE.finditer(source))
    return [
        Passage(Role.LINES, cue.sub(_ASS_MARKUP, lambda match: _ASS_SPACES.get(match[0], "")))
        for cue in cues
    ]
