"""Works out which characters belong to each script, and which spellings are bad conversions."""

import bz2
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import opencc

from training.dictionary import jieba_entries
from training.usage import ATTESTED, Usage, is_compound
from zhtypo.tables.traditional import LONGEST, Conversion
from zhtypo.text.script import convert, to_traditional

#: Traditional characters that share a Simplified form and differ in meaning. All others that share
#: one (台 and 臺, 周 and 週, 裡 and 裏) are variants, between which writers may choose.
_DISTINCT = (
    "發髮 後后 裡里 乾幹干 麵面 隻只 鬆松 穀谷 醜丑 鬥斗 範范 雲云 餘余 幾几 鐘鍾 歷曆 製制 係繫系 "
    "準准 徵征 衝沖 簽籤 髒臟 捨舍 鬍胡 鬚須 鬱郁 薑姜 僕仆 樸朴 颱台 闆板 闢辟 禦御 鹹咸 蔔卜 "
    "採采 併並 於于 壇罈 纖縴 瀋沈 颳刮 澱淀 築筑 塗涂 籲吁"
)
#: These differ in most words, and writers exchange them in some.
_OVERLAPPING = (
    "複復覆 匯彙 獲穫 盡儘 錶表 遊游 註注 誌志 捲卷 劃划 託托 緻致 睏困 麴曲 團糰 噁惡 癒愈 傭佣 "
    "誇夸 瞭了 韆千 噹當 嚮向 齣出"
)
_SIBLINGS = {
    char: group.replace(char, "")
    for group in f"{_DISTINCT} {_OVERLAPPING}".split()
    for char in group
}
#: OpenCC converts these, but they are in good standing in Taiwan or Hong Kong: 恒生, 咨文, 東涌.
_SHARED = "恒咨涌肴腌膻蝎跖昵炖凄杠熏仆淀"
#: The mainland's standards have these for an ancient name or two. Elsewhere they are leftovers.
_OBSOLETE = "後於"
_ALL_HAN = [chr(code) for code in range(0x4E00, 0xA000)]
_REGIONS = ("s2hk", "s2tw", "s2t")

#: A spelling with this share of the corpus's uses is a choice. Typos stay under it.
_CHOICE = 0.04
#: With less than this share, in text of the other script, a character is foreign to it.
_FOREIGN = 0.01
#: So many uses show how a word is spelled beyond doubt.
_COMMON = 20
#: A word that the Traditional text lacks is checked if jieba counts it this often.
_JIEBA_COUNT = 30


def script_characters(usage: Usage, unihan: Path) -> tuple[str, str]:
    """Those that are Simplified only, and those that are Traditional only."""
    in_simplified, in_traditional, meant = Counter[str](), Counter[str](), Counter[str]()
    for word, count in usage.simplified.items():
        for char in word:
            in_simplified[char] += count
    for word, spellings in usage.spellings.items():
        for spelling, count in spellings.items():
            for simple, char in zip(word, spelling, strict=True):
                in_traditional[char] += count
                meant[simple] += count
    known = {char for entry in jieba_entries() for char in entry.word}
    standard = _mainland_standard(unihan)
    simplified = (
        char
        for char in sorted(known - set(_SHARED))
        if all(convert(region, char) != char for region in _REGIONS)
        and in_traditional[char] <= max(_FOREIGN * meant[char], ATTESTED - 1)
    )
    traditional = (
        char
        for char in _ALL_HAN
        if char not in standard
        and (simple := convert("t2s", char)) != char
        and simple in known
        and in_simplified[char] <= _FOREIGN * in_simplified[simple]
    )
    return "".join(simplified), "".join(traditional)


def _mainland_standard(unihan: Path) -> set[str]:
    """GB 2312 and the Table of General Standard Characters. They keep 昇 and 乾, among others."""
    mappings = bz2.decompress((unihan / "Unihan_OtherMappings.txt.bz2").read_bytes()).decode()
    codes = re.findall(r"(?m)^U\+(\w+)\t(?:kTGH|kGB0)\t", mappings)
    return {chr(int(code, 16)) for code in codes} - set(_OBSOLETE)


def build_conversion(usage: Usage) -> Conversion:
    """The spelling of most of the corpus, or else OpenCC's in the usual variants."""
    usual = {
        given: written
        for (given, written), share in usage.exchanges().items()
        if share > 0.5 and written not in _SIBLINGS.get(given, "")
    }

    def spell(word: str) -> str:
        for spelling, count in usage.spellings_of(word).most_common(1):
            if len(word) > 1 and count >= 2 * ATTESTED and convert("tw2s", spelling) == word:
                return spelling
        return "".join(usual.get(char, char) for char in to_traditional(word))

    forms = {}
    for char in (each for each in _ALL_HAN if convert("t2s", each) == each):
        first, variants = spell(char), "".join(convert(region, char) for region in _REGIONS)
        if len(set(variants)) > 1 and first in variants:
            forms[char] = first + variants
        elif first != char:
            forms[char] = first
    words: dict[str, str] = {}
    conversion = Conversion(forms, words)
    known = {*(entry.word for entry in jieba_entries()), *_opencc_words()}
    for word in sorted(known, key=len):
        if 1 < len(word) <= LONGEST and conversion.of_word(word) != (spelling := spell(word)):
            words[word] = spelling
    return conversion


def _opencc_words() -> list[str]:
    """The Simplified words in its dictionary, which only its own program can list."""
    home = Path(opencc.__file__).parent / "clib"
    with TemporaryDirectory() as folder:
        source, target = home / "share/opencc/STPhrases.ocd2", Path(folder, "words.txt")
        options = ["-i", str(source), "-o", str(target), "-f", "ocd2", "-t", "text"]
        subprocess.run([home / "bin/opencc_dict", *options], check=True)
        return [line.split()[0] for line in target.read_text("utf-8").splitlines()]


def misconverted_traditional(usage: Usage) -> Iterator[str]:
    for entry in jieba_entries():
        word, spellings = entry.word, usage.spellings_of(entry.word)
        if len(word) > 1 and (spellings.total() >= ATTESTED or entry.count >= _JIEBA_COUNT):
            right = to_traditional(word)
            options = (
                char + _wrong_forms(word, right, at, spellings) for at, char in enumerate(right)
            )
            for spelling in map("".join, product(*options)):
                if spelling != right and convert("t2s", spelling) == word:
                    yield spelling


def _wrong_forms(word: str, right: str, at: int, spellings: Counter[str]) -> str:
    """The characters that are surely wrong in the place of `right[at]`."""
    given, uses = right[at], Counter[str]()
    for spelling, count in spellings.items():
        uses[spelling[at]] += count
    if given in _OVERLAPPING:
        sure, tolerated = uses[given] >= _COMMON, _FOREIGN * uses[given]
    else:
        # Without a use, OpenCC may only be guessing, unless it knows the word as an exception.
        sure = uses[given] > 0 or given != to_traditional(word[at])
        tolerated = _CHOICE * uses[given]
    return "".join(each for each in _SIBLINGS.get(given, "") if sure and uses[each] <= tolerated)


def misconverted_simplified(usage: Usage, traditional_only: str) -> Iterator[str]:
    for word, count in usage.simplified.items():
        if count >= _COMMON and is_compound(word):
            pairs = zip(word, to_traditional(word), strict=True)
            half = "".join(old if new in traditional_only else new for old, new in pairs)
            if half != word == convert("tw2s", half) and usage.simplified[half] <= _CHOICE * count:
                yield half
