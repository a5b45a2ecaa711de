"""Where words begin and end, and where two spellings differ."""

import re
from itertools import accumulate

from zhtypo.text.edits import Edit
from zhtypo.text.script import to_simplified

#: jieba's tags for people, places, organisations and other names.
_NAME_TAGS = ("nr", "ns", "nt", "nz")
_LATIN_PAIR = re.compile("[0-9A-Za-z_À-ÖØ-öø-ӿ]{2}")


def encodable(text: str) -> str:
    """`text` at the same length, without the lone surrogates that native libraries reject."""
    return text.encode(errors="replace").decode()


def is_word(text: str) -> bool:
    import rjieba

    return bool(rjieba.has_word(text))


def word_edges(text: str) -> set[int]:
    """The offsets at which a term may begin or end.

    A compound of two words has an edge inside (银行|帐号), unless it is a name (北京大学).
    """
    import rjieba

    # Without the HMM, which glues the characters of an unknown word to their neighbours.
    tokens = rjieba.tag(to_simplified(text), False)
    starts = list(accumulate((len(word) for word, _ in tokens), initial=0))
    edges = set(starts)
    for start, (word, tag) in zip(starts, tokens, strict=False):
        if not word.isascii() and not tag.startswith(_NAME_TAGS):
            cuts = range(2, len(word) - 1)
            edges.update(start + n for n in cuts if is_word(word[:n]) and is_word(word[n:]))
    return {edge for edge in edges if not (edge and _LATIN_PAIR.match(text, edge - 1))}


def difference(old: str, new: str) -> Edit:
    """The shortest edit that makes `old` into `new`."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    return Edit(head, len(old) - tail, new[head : len(new) - tail])


def _shared(one: str, other: str) -> int:
    """The length of their common beginning."""
    pairs = list(zip(one, other, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))
