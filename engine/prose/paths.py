"""Telling file names and paths from prose. Chinese is written right up against them."""

import re

from zhtypo.text.han import HAN_RANGES

_HAN = f"[{HAN_RANGES}]"
_PART = r"[\w.@~+-]"
_ROOT = r"(?:\.{1,2}|~|@|[A-Za-z]:)[/\\]"
# In 保存为.png the extension stands by itself, and 使用Node.js names no Chinese file.
_ENDING = (
    rf"{_HAN}(?<![为為是成的个個和或与與用在以])(?:\d{{1,14}}|(?:[_-][A-Za-z0-9]{{1,14}}){{1,3}})?"
    r"(?:\.[a-z-]{2,5})?\.(?:[a-z][a-z0-9]{1,4}|7z|[ch]|JPE?G|PNG|PDF|TXT|DOCX?|XLSX?)(?![A-Za-z0-9])"
)

_WHOLE = re.compile(r"[\w.@~+:/\\()（）#-]{1,260}")
_SIGN = re.compile(
    rf"\A(?:{_ROOT}|/|\\\\)|{_ENDING}(?:#.*)?\Z|[/\\]\Z(?<={_HAN}.)"
    rf"|(?:{_HAN}[/\\]|[/\\]{_HAN}).*\.[a-z][a-z0-9]{{0,4}}\Z"
)
#: In a sentence, a name counts only where something sets it off from the words around it.
IN_SENTENCE = re.compile(
    rf"""(?<![\w./\\@~+-])(?:
          (?: (?:{_ROOT}|/|[A-Za-z0-9._-]{{1,40}}[/\\]) (?:{_PART}{{1,20}}[/\\]){{0,12}} )?
          {_PART}{{0,9}}? {_ENDING} (?!\w)
        | (?:{_ROOT}|/(?=[a-z])) (?:{_PART}{{1,20}}[/\\]){{0,12}} (?<=[/\\]) {_HAN}{{1,6}}
          (?:[/\\][A-Za-z0-9._/\\-]*)? (?!\w)
    )""",
    re.VERBOSE,
)
#: Far cheaper than `IN_SENTENCE`, and found wherever that is.
HINT = re.compile(rf"{_HAN}[\d_-][A-Za-z0-9_-]*+\.|{_HAN}\.[A-Za-z7]|[/\\]{_HAN}")
_GOES_ON = re.compile(rf"\w{{0,10}}?{_ENDING}|{_PART}{{0,20}}[/\\]{_PART}{{0,40}}\.[a-z]")
_LEADS_UP = re.compile(rf"(?:{_ROOT}|/[A-Za-z]+/)(?:{_PART}+[/\\]+)*[/\\]?\w{{0,6}}\Z")


def is_path(value: str) -> bool:
    """Whether a whole string or value names a file."""
    return bool(_WHOLE.fullmatch(value) and _SIGN.search(value))


def may_be_in_path(text: str, start: int, end: int) -> bool:
    """Whether the range may be part of a name that runs into the sentence around it."""
    return bool(_GOES_ON.match(text, end - 1) or _LEADS_UP.search(text, max(0, start - 80), start))
