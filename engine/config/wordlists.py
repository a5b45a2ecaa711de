"""The user's lists: allowed words, proper names and replacements."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from zhtypo.config.settings import Settings
from zhtypo.system import textfile
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, Problem
from zhtypo.text.han import HAN_RANGES, has_han

#: Longer than any entry. It keeps a file of prose, named by mistake, from passing as a list.
MAX_LINE = 500

_COMMENT = re.compile(r"(?:^|\s)[#＃].*")
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?")
_TAG = re.compile(r"[a-z][a-z0-9_]*|[A-Z]g|PER|LOC|ORG|TIME")
#: Signs of several words on a line. Dictionaries do have sayings with a comma: 一不做，二不休.
_SEPARATOR = re.compile(r"[,;；、|]|^.{0,2}，|，.{0,2}$")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
#: Most lines of a long list: one Chinese word, perhaps with jieba's frequency and tag.
_PLAIN_LINE = re.compile(
    f"^([{HAN_RANGES}·]{{1,50}})(?:[ \t][0-9]{{1,12}})?(?:[ \t][a-z]{{1,8}})?(?=\r?$)", re.MULTILINE
)
_ARROWS = ("->", "=>", "→", "=")

_Entry = TypeVar("_Entry")


@dataclass(frozen=True, slots=True)
class WordLists:
    words: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    #: Each wrong term, and what to write instead, best first.
    replacements: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def under(self, later: "WordLists") -> "WordLists":
        return WordLists(
            self.words | later.words,
            self.names | later.names,
            {**self.replacements, **later.replacements},
        )


def load_lists(settings: Settings) -> tuple[WordLists, list[Problem]]:
    problems: list[Problem] = []
    bad_word = tr("expected one word, then at most its frequency and part of speech")
    bad_pair = tr("expected the wrong term and the right one, with a space between")
    words = {*settings.words, *_words(settings.word_files, bad_word, problems)}
    names = {*settings.names, *_words(settings.name_files, bad_word, problems)}
    pairs = (
        pair
        for path, text in _texts(settings.replacement_files, problems)
        for pair in _entries(path, text, _pair, bad_pair, problems)
    )
    replacements: dict[str, dict[str, None]] = {}
    for wrong, right in (*settings.replacements.items(), *pairs):
        if wrong == right:
            words.add(wrong)
        else:
            replacements.setdefault(wrong, {})[right] = None
    ranked = {wrong: tuple(rights) for wrong, rights in replacements.items()}
    return WordLists(frozenset(words), frozenset(names), ranked), problems


def add_word(path: Path, word: str) -> None:
    """Appends `word` unless the list has it, and keeps all else. Raises FileProblem."""
    if (
        not 0 < len(word) <= MAX_LINE
        or not word.isprintable()
        or _word(_fields(word, path)) != word
    ):
        raise FileProblem(path, tr("{word!r} cannot be listed as a word", word=word))

    def change(text: str) -> str:
        listed = any(_word(fields) == word for _, fields in _lines(text, path))
        return text if listed else textfile.with_lines(text, [word])

    textfile.update(path, change)


def _texts(files: Sequence[str], problems: list[Problem]) -> Iterator[tuple[Path, str]]:
    for path in map(Path, dict.fromkeys(files)):
        try:
            yield path, textfile.read(path).text
        except FileProblem as error:
            problems.append(error.problem)


def _words(files: Sequence[str], complaint: str, problems: list[Problem]) -> list[str]:
    words = []
    for path, text in _texts(files, problems):
        # The plain lines are taken all at once, and left empty.
        parts = _PLAIN_LINE.split(text)
        words += parts[1::2]
        words += _entries(path, "".join(parts[::2]), _word, complaint, problems)
    return words


def _entries(
    path: Path,
    text: str,
    parse: Callable[[list[str]], _Entry | None],
    complaint: str,
    problems: list[Problem],
) -> Iterator[_Entry]:
    for number, fields in _lines(text, path):
        line = " ".join(fields)
        entry = None if len(line) > MAX_LINE or _CONTROL.search(line) else parse(fields)
        if entry is None:
            # The line is not quoted: a project's config could name any file as a list.
            problems.append(Problem(f"{path}:{number}", complaint))
        else:
            yield entry


def _lines(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(textfile.LINE_END.split(text), 1):
        if line and (fields := _fields(line, path)):
            yield number, fields


def _fields(line: str, path: Path) -> list[str]:
    # Joining files leaves byte order marks within, and web pages leave zero-width spaces.
    line = _COMMENT.sub("", line.replace("\ufeff", "").replace("\u200b", ""))
    if path.suffix.lower() == ".csv":  # As HanLP and spreadsheets write it.
        line = re.sub('[,;"]', " ", line)
    return line.split()


def _word(fields: list[str]) -> str | None:
    """jieba and pycorrector: `word [frequency] [tag]`. HanLP: `word [tag frequency]...`."""
    end = len(fields)
    while end > 1:
        if (
            end > 2
            and has_han(fields[end - 2])
            and has_han(fields[0])
            and _NUMBER.fullmatch(fields[end - 1])
        ):
            end -= 2  # HanLP lets users make up tags, in Chinese too.
        elif _NUMBER.fullmatch(fields[end - 1]) or _TAG.fullmatch(fields[end - 1]):
            end -= 1
        else:
            break
    # A word may have spaces beside its Latin parts, but two Chinese fields are two words.
    parts = fields[:end]
    stray = any(
        has_han(a) and _TAG.fullmatch(b) for a, b in pairwise(parts)
    )  # A tag, then no frequency.
    word = " ".join(parts)
    return None if stray or sum(map(has_han, parts)) > 1 or _SEPARATOR.search(word) else word


def _pair(fields: list[str]) -> tuple[str, str] | None:
    """pycorrector: `wrong right [frequency]`."""
    match fields:
        case [wrong, arrow, right] if arrow in _ARROWS:
            return wrong, right
        case [wrong, right] if right not in _ARROWS and not _SEPARATOR.search(wrong + right):
            return wrong, right
        case [wrong, right, frequency] if _NUMBER.fullmatch(frequency):
            return _pair([wrong, right])
    return None
