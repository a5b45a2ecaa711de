"""YAML: the values and comments, from PyYAML's scanner."""

import io
import re
from collections.abc import Iterator

import yaml

from zhtypo.prose import quoting, stray
from zhtypo.prose.passage import Collector, Passage, Role
from zhtypo.prose.run import Run, Use
from zhtypo.prose.wrapping import join_lines, paragraphs

_COMMENT = re.compile(r"(?<!\S)#.*")
# The scanner refuses tabs and control characters, and takes three more characters for line ends.
_REFUSED = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_QUOTING = {'"': quoting.JSON, "'": quoting.YAML_SINGLE, "|": quoting.TEXT, ">": quoting.TEXT}


def read(source: str) -> list[Passage]:
    out, done, key = Collector(source), 0, False
    #: What lies between tokens, comments apart, and how many brackets are open.
    gaps: list[tuple[int, int]] = []
    depth = 0

    def comments(until: int) -> None:
        start = done
        for comment in _COMMENT.finditer(source, done, until):
            out.comment(*comment.span())
            gaps.append((start, comment.start()))
            start = comment.end()
        if until - start > 1:
            gaps.append((start, until))

    for token, start, end in _scan(source):
        comments(start)
        done = max(done, end)
        if isinstance(token, yaml.FlowSequenceStartToken | yaml.FlowMappingStartToken):
            depth += 1
        elif isinstance(token, yaml.FlowSequenceEndToken | yaml.FlowMappingEndToken):
            depth = max(0, depth - 1)
        elif isinstance(token, yaml.ScalarToken) and not key:
            plain = quoting.YAML_FLOW if depth else quoting.YAML_PLAIN
            for value in _values(out.source.slice(start, end), token.style):
                out.aside(
                    Role.VALUE, value.marked(Use.DATA, _QUOTING.get(token.style or "", plain))
                )
        if not isinstance(token, yaml.AnchorToken | yaml.TagToken):
            key = isinstance(token, yaml.KeyToken)
    comments(len(source))
    return [*out.finish(), *stray.sentences(out.source, gaps)]


def _values(scalar: Run, style: str | None) -> Iterator[Run]:
    if style in ("|", ">"):
        scalar = scalar.slice(len(scalar.text.partition("\n")[0]))
    elif style:
        scalar = scalar.slice(1, -1).sub(re.compile(r"\\\n *"), "")
    if style == "|":
        yield scalar
    else:
        yield from map(join_lines, paragraphs(scalar))


def _scan(source: str) -> Iterator[tuple[yaml.Token, int, int]]:
    """Tokens with their ranges. After an error, scanning starts afresh on the next line."""
    stream, base = io.StringIO(_REFUSED.sub(" ", source)), 0
    while True:
        stream.seek(base)
        done = base
        try:
            for token in yaml.scan(stream, yaml.BaseLoader):
                if token.start_mark and token.end_mark:
                    done = base + token.end_mark.index
                    yield token, base + token.start_mark.index, done
            return
        except yaml.MarkedYAMLError as error:
            if mark := error.context_mark or error.problem_mark:
                done = max(done, base + mark.index)
        except (ValueError, OverflowError):  # An escape for a code point that does not exist.
            pass
        base = source.find("\n", done) + 1
        if not base:
            return
