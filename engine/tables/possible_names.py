"""A quick and generous guess at the names and terms in a text. Most of its guesses are wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from zhtypo.tables import shipped
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.script import to_simplified, traditional_lean
from zhtypo.text.words import encodable

#: The commoner surnames of people and of novels, less those that are mostly words of grammar.
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余杜叶程"
    "魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾"
    "龚邵万覃武钱戴严莫孔常汤康易乔赖文施洪傅萧柳楚裴温凌云宁季祁纪霍慕洛花安颜殷俞鲁庄齐聂"
    "岳章伍葛梅童耿卫蓝穆阮路燕商墨秋冷容风虞晏盛池舒柏沐关兰骆焦曲司欧苗祝席简凤尤牛甘单诸阎"
)
#: What begins a nickname.
PREFIXES = frozenset("老小阿")
#: Words of grammar, which do not begin or end a name.
GRAMMAR = frozenset("的了是在和与就都也不没这那我你他她它们把被着说吗呢吧啊很还又个之于时等")
#: jieba's tags for people, places, organisations and other names, and then for all nouns.
NAME_TAGS = frozenset({"nr", "nrt", "nrfg", "ns", "nt", "nz"})
NOUN_TAGS = NAME_TAGS | {"n", "ng", "vn", "j"}

_LONGEST = 8
_HAN = re.compile(f"(?:(?![的了是])[{HAN_RANGES}]){{2,}}")
#: The sentences in a passage, on average, and how often it must have a string that is no word.
_PASSAGE, _REPEATED = 127, 3
#: Anything with a higher `commonness` is everyday language.
_EVERYDAY = -4.8


def possible_names(sentences: Sequence[str]) -> Counter[str]:
    """As they are written, with how often each was taken for one."""
    counts: Counter[str] = Counter()
    start = 0
    for end, text in enumerate(sentences, 1):
        # Passages end where their own text says, so that an edit leaves the others as they were.
        is_edge = (ord(text[len(text) // 2]) + len(text)) % _PASSAGE == 0
        if is_edge or end in (len(sentences), start + 2 * _PASSAGE):
            counts.update(_in_passage("\n".join(sentences[start:end])))
            start = end
    return counts


@lru_cache(1 << 16)
def commonness(simplified: str) -> float:
    """The log10 of the share of the places in Chinese at large where this begins."""
    return shipped.language_model().score(simplified)


def by_segmenter(text: str) -> Iterator[tuple[int, int]]:
    """Where jieba sees a name, a word that it does not know, or a compound noun."""
    import rjieba

    end, last, last_is_name = 0, 0, False
    for word, tag in rjieba.tag(text):
        start, size = end, len(word)
        end += size
        is_name = size > 1 and tag != "eng" and (tag in NAME_TAGS or not rjieba.has_word(word))
        if is_name or (size > 1 and word[0] in SURNAMES):
            yield start, end
        if (is_name or size == 1) and (word[0] in SURNAMES or word[0] in PREFIXES):
            # It often ends a name that it does not know too early or too late.
            yield from ((start, start + n) for n in (2, 3) if start + n <= len(text))
        is_noun = is_name or tag in NOUN_TAGS
        if (last and is_noun) or (last_is_name and size == 1):
            yield start - last, end
        last, last_is_name = size if is_noun and size > 1 else 0, is_name


# Those of a long book. An editor makes a new one at each edit, so this also bounds its memory.
@lru_cache(256)
def _in_passage(text: str) -> Mapping[str, int]:
    simple = encodable(text)
    if traditional_lean(simple) > 0:
        simple = to_simplified(simple)
    spans = sorted({*by_segmenter(simple), *_repeated(simple)})
    return Counter(text[a:b] for a, b in spans if _is_possible(simple[a:b]))


@lru_cache(1 << 16)
def _is_possible(name: str) -> bool:
    return (
        len(name) <= _LONGEST
        and GRAMMAR.isdisjoint(name[0] + name[-1])
        and _HAN.fullmatch(name) is not None
        and commonness(name) < _EVERYDAY
    )


def _repeated(text: str) -> Iterator[tuple[int, int]]:
    """The strings that recur, and not always within the same longer one."""
    found = {
        at: text[at : at + 2] for m in _HAN.finditer(text) for at in range(m.start(), m.end() - 1)
    }
    counts = Counter(found.values())
    for size in range(2, _LONGEST + 1):
        found = {at: part for at, part in found.items() if counts[part] >= _REPEATED}
        # A string recurs only if it does without its first character, and without its last.
        longer = {at: text[at : at + size + 1] for at in found if at + 1 in found}
        more = Counter(longer.values())
        within = {
            part
            for whole, count in more.items()
            for part in (whole[1:], whole[:-1])
            if counts[part] == count and GRAMMAR.isdisjoint(whole[0] + whole[-1])
        }
        yield from ((at, at + size) for at, part in found.items() if part not in within)
        found, counts = longer, more
