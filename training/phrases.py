"""Lists the idioms and quotations whose wording is fixed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from pypinyin.phrases_dict import phrases_dict

from zhtypo.tables.phrases import SHORTEST
from zhtypo.text.script import to_simplified

#: An idiom that only jieba lists must have this count there. Its rarer ones are mostly scraps.
_LEAST_COUNT = 8
#: An entry with two words this common is a mere collocation (公共秩序), which the models know.
_COMMON = 800
#: An entry this rare is a misspelling, if one that differs by a character is so much commoner.
_RARE, _RIVAL_RATIO = 4, 6


def written_list(name: str) -> list[str]:
    """The runs of Han in a list that lies beside this file."""
    return re.findall("[\u4e00-\u9fff]+", Path(__file__).with_name(name).read_text("utf-8"))


def list_phrases() -> list[str]:
    path = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    rows = [line.split() for line in path.read_text("utf-8").splitlines()]
    counts = Counter({word: int(count) for word, count, _ in rows})
    idioms = {
        word
        for word, _, tag in rows
        if len(word) >= SHORTEST
        and (
            (word in phrases_dict and tag not in ("n", "ns", "nt"))
            or (tag == "i" and counts[word] >= (_LEAST_COUNT if len(word) == SHORTEST else 0))
        )
    }
    sayings = {word for word in phrases_dict if len(word) > SHORTEST and word not in counts}
    lines = {line for line in written_list("quotations.txt") if len(line) >= SHORTEST}
    common = {word for word, count in counts.items() if len(word) == 2 and count >= _COMMON}
    listed = {
        phrase
        for phrase in idioms | sayings
        if to_simplified(phrase) == phrase
        and sum(phrase[at : at + 2] in common for at in range(len(phrase))) < 2
    }
    return sorted(listed - set(_misspelled(listed, counts)) | lines)


def _misspelled(listed: set[str], counts: Counter[str]) -> Iterable[str]:
    def blanks(word: str) -> list[str]:
        return [f"{word[:at]}_{word[at + 1 :]}" for at in range(len(word))]

    most: dict[str, int] = defaultdict(int)
    for word in listed:
        for blank in blanks(word):
            most[blank] = max(most[blank], counts[word])
    rare = (word for word in listed if 0 < counts[word] <= _RARE)
    return (w for w in rare if any(most[b] >= _RIVAL_RATIO * counts[w] for b in blanks(w)))
