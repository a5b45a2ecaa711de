"""The shipped lists that the rules read. Loading them takes no NumPy."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from zhtypo.tables.assets import data_folder

FILE = "orthography.json"


@dataclass(frozen=True)
class Orthography:
    """A list of words is one string with spaces, which takes a fraction of a set's memory."""

    #: The characters that have no place in the other script.
    simplified_only: str
    traditional_only: str
    #: Traditional words with the wrong one of the characters that Simplified merges: 頭發.
    misconverted_traditional: str
    #: Simplified words with a Traditional character that has other uses in Simplified: 随著.
    misconverted_simplified: str
    #: The two mappings of a `spelling.Conversion`, with each key followed by its value.
    traditional_forms: str
    traditional_words: str
    #: Words of Taiwan and Hong Kong, in Simplified characters.
    regional_words: str
    #: English words, commands and units that are spelled like pinyin.
    latin_words: str
    #: Idioms and lines of well-known quotations.
    phrases: str
    slang: str

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.format(msgspec.json.encode(self)))


@cache
def orthography() -> Orthography:
    return msgspec.json.decode((data_folder() / FILE).read_bytes(), type=Orthography)


def pairs_of(words: str) -> dict[str, str]:
    flat = words.split()
    return dict(zip(flat[::2], flat[1::2], strict=True))
