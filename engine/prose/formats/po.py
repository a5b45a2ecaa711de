"""Gettext catalogues: the translations. A `msgid` is a key, so it is left alone."""

import re

from zhtypo.prose import quoting, stray
from zhtypo.prose.passage import Collector, Passage, Role

_TOKEN = re.compile(r'#.*|(?P<keyword>msg\w+)|"(?P<string>(?:[^"\\\n]|\\.)*+)"?|(?P<other>[^ -~]+)')


def read(source: str) -> list[Passage]:
    out, translation = Collector(source, quoting.JSON), False
    broken: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(source):
        if token["keyword"]:
            out.end(Role.MESSAGE)
            translation = token["keyword"] == "msgstr"
        elif translation and token["string"]:
            out.copy(*token.span("string"))
        elif token["other"]:
            broken.append(token.span())
    out.end(Role.MESSAGE)
    return [*out.finish(), *stray.sentences(out.source, broken)]
