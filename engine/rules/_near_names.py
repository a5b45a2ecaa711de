"""Finds near misses of the user's proper names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from zhtypo.prose import Run
from zhtypo.rules.rule import Fault
from zhtypo.tables import shipped
from zhtypo.tables.alphabet import FIRST_HAN
from zhtypo.tables.resembling import Miss, Resembling, find_in
from zhtypo.text.han import count_han
from zhtypo.text.script import to_simplified
from zhtypo.text.words import encodable, is_word, word_edges

#: The fewest Han characters for each miss to leave a name recognisable. Shorter names are only
#: allowed: a homophone of a two-character name is usually another name, or a word.
_SHORTEST = {
    **dict.fromkeys((Miss.SOUND, Miss.ACCENT, Miss.DOUBLED), 3),
    **dict.fromkeys((Miss.SHAPE, Miss.SWAP), 4),
    Miss.MISSING: 5,
}
#: The commonest characters (的, 和, 在) turn up by chance, so each counts as two differences.
_COMMON = 100


def near_names(names: frozenset[str], sentences: Sequence[Run]) -> Iterator[Fault]:
    """Longest first. They may overlap."""
    found: dict[tuple[int, int, int], list[str]] = {}
    texts = [encodable(each.text) for each in sentences]
    for index, (start, end, name, miss) in find_in(texts, _resembling(names).find):
        if count_han(name) >= _SHORTEST[miss] and _is_miss(texts[index], start, end, name, miss):
            found.setdefault((index, start, end), []).append(name)
    for index, start, end in sorted(found, key=lambda place: place[1] - place[2]):
        yield Fault(sentences[index], start, end, tuple(found[index, start, end]))


def _is_miss(text: str, start: int, end: int, name: str, miss: Miss) -> bool:
    typed, meant = to_simplified(text)[start:end], to_simplified(name)
    if typed == meant or is_word(typed):
        return False
    edges = word_edges(text)
    if miss in (Miss.SOUND, Miss.ACCENT):
        common = shipped.alphabet().characters[FIRST_HAN : FIRST_HAN + _COMMON]
        changed = [one for one, other in zip(typed, meant, strict=True) if one != other]
        most = count_han(meant) // 2
        if len(changed) > most:
            return False
        if len(changed) + sum(each in common for each in changed) > most:
            # Unless it is the only one, and the rest stands as the name would: 叶之秋.
            alone = len(changed) == 1 and miss is Miss.SOUND and {start, end} <= edges
            return alone and (typed[0] + typed[-1] == meant[0] + meant[-1] or _is_name(typed))
    # A wrong character at either end may just belong to the next word.
    return (typed[0] == meant[0] or start in edges) and (typed[-1] == meant[-1] or end in edges)


def _is_name(text: str) -> bool:
    import rjieba

    return [tag[:2] for _, tag in rjieba.tag(text)] == ["nr"]


@lru_cache(16)
def _resembling(names: frozenset[str]) -> Resembling:
    shortest = min(_SHORTEST.values())
    return Resembling([name for name in names if len(name) >= shortest])
