"""What is known of two spellings of a word: that both are accepted, or that one is a mistake."""

from functools import cache

from zhtypo.tables.assets import data_folder
from zhtypo.tables.word_tables import variant_idioms
from zhtypo.text.edits import Edit
from zhtypo.text.script import traditional_lean
from zhtypo.text.words import is_word

TABLE = "spellings.txt"
#: The marks in that table: accepted by the writers of either script, or else a known misspelling.
SIMPLIFIED, TRADITIONAL, MISSPELLING = "S", "T", "!"
#: A further mark where the dictionary says so. Some of the labelled typos are sound words too.
REJECTED = "*"
#: The most characters in one of its words.
LONGEST = 4


def is_accepted(sentence: str, text: str, edit: Edit, word: range) -> bool:
    """Whether an edit of the sentence's skeleton only respells `word`, which it lies in."""
    if len(word) == 1 and {text[edit.start : edit.end], edit.text} == set("作做"):
        # Both serve as the verb before a longer word: 作贡献, 做贡献. But only 做饭.
        return word.stop + 2 <= len(text) and is_word(text[word.stop : word.stop + 2])
    if any(
        idiom in text[max(edit.end - len(idiom), 0) : edit.start + len(idiom)]
        for idiom in variant_idioms()
        if idiom in text
    ):
        return True
    script = TRADITIONAL if traditional_lean(sentence) > 0 else SIMPLIFIED
    return script in _marks(text, edit, word)


def is_known_misspelling(text: str, edit: Edit, word: range) -> bool:
    return MISSPELLING in _marks(text, edit, word)


def is_rejected(text: str, edit: Edit, word: range) -> bool:
    return REJECTED in _marks(text, edit, word)


def accepted_pairs() -> dict[tuple[str, str], str]:
    """For a spelling and another of the same word, the scripts that accept the first."""
    return {
        (pair[: len(pair) // 2], pair[len(pair) // 2 :]): marks
        for pair, marks in _table().items()
        if SIMPLIFIED in marks or TRADITIONAL in marks
    }


def _marks(text: str, edit: Edit, word: range) -> str:
    """Of the pairs that cover the whole word: 做出 says nothing of 工做出色."""
    mended, table = edit.apply(text), _table()
    return "".join(
        table.get(text[start:end] + mended[start:end], "")
        for start in range(max(word.stop - LONGEST, 0), word.start + 1)
        for end in range(word.stop, start + LONGEST + 1)
        if edit.keeps_length
    )


@cache
def _table() -> dict[str, str]:
    rows = map(str.split, (data_folder() / TABLE).read_text(encoding="utf-8").splitlines())
    return {written + other: marks for written, other, marks in rows}
