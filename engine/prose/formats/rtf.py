"""Rich Text Format, in which Chinese is `\\'xx` bytes of a font's code page or `\\uN` numbers."""

import codecs
import re
from dataclasses import dataclass, replace
from struct import iter_unpack

from zhtypo.prose.passage import Passage, Role
from zhtypo.prose.quoting import Quoting
from zhtypo.prose.run import Run, Use
from zhtypo.text.han import OBJECT

_TOKEN = re.compile(
    r"""\\(?P<word>[A-Za-z]+)(?P<number>-?\d{1,10})?[ ]? | \\'(?P<byte>[0-9A-Fa-f]{2})
      | \\(?P<symbol>[\s\S]) | (?P<brace>[{}]) | (?P<text>[^\\{}\n]+)""",
    re.VERBOSE,
)
#: Groups that hold no text of the document, and the copy of it for readers without Unicode.
_SKIPPED = {"fonttbl", "colortbl", "stylesheet", "info", "pict", "fldinst", "listtext", "pntext"}
#: Groups whose text interrupts a paragraph.
_ASIDES = re.compile("footnote|annotation|shptxt|(?:head|foot)er[lrf]?")
_BREAKS = {"par", "line", "cell", "nestcell", "row", "sect", "page", "column"}
_SIGNS = {
    "tab": " ",
    "ldblquote": "“",
    "rdblquote": "”",
    "lquote": "‘",
    "rquote": "’",
    "emdash": "—",
}
_CHARSETS = {128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950"}
_CODE_PAGES = {932: "cp932", 936: "gb18030", 949: "cp949", 950: "cp950", 65001: "utf-8"}


@dataclass(slots=True)
class _Group:
    #: The characters of the text that the group adds to, each with its source range.
    text: list[tuple[str, int, int]]
    hidden: bool = False
    #: Set by `\*`: the group is hidden unless its first word is known.
    optional: bool = False
    deleted: bool = False
    font: int | None = None
    #: How many characters follow a `\uN` for readers without Unicode.
    fallback: int = 1


def read(source: str) -> list[Passage]:
    document = _Document(source)
    document.read()
    passages = []
    for text in filter(None, document.texts):
        chars, offsets, ends = zip(*text, strict=True)
        run = Run("".join(chars), offsets, Use.PROSE, (Quoting(recode=_recode),), ends)
        passages += [Passage(Role.LINES, line) for line in run.lines()]
    return passages


class _Document:
    def __init__(self, source: str) -> None:
        self._source = source
        self.texts: list[list[tuple[str, int, int]]] = [[]]
        self._groups = [_Group(self.texts[0])]
        self._fonts: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._code_page = "cp1252"
        #: The bytes of a character that is not complete yet, and where they start.
        self._bytes, self._start = b"", 0
        #: What is left of a `\uN`'s fallback.
        self._skip = 0
        #: The last high surrogate.
        self._high = 0xD800

    def read(self) -> None:
        at = 0
        while token := _TOKEN.search(self._source, at):
            start, at = token.span()
            if token["brace"] == "{":
                self._groups.append(replace(self._groups[-1]))
            elif token["brace"]:
                self._skip = 0
                if len(self._groups) > 1:
                    self._groups.pop()
            elif token["word"] == "bin":
                at += max(0, int(token["number"] or 0))
            elif token["word"]:
                self._word(token["word"], int(token["number"] or 1), start, at)
            elif token["symbol"] == "*":
                self._groups[-1].optional = True
            elif self._groups[-1].hidden:
                continue
            elif token["byte"]:
                self._byte(int(token["byte"], 16), start, at)
            elif token["text"]:
                for index, char in enumerate(token[0], start):
                    self._literal(char, index, index + 1)
            elif token["symbol"] in "\\{}\n":
                self._literal(token["symbol"], start, at)

    def _word(self, word: str, number: int, start: int, end: int) -> None:
        group = self._groups[-1]
        if _ASIDES.fullmatch(word):
            group.text = []
            self.texts.append(group.text)
        elif word in _SKIPPED or (group.optional and word != "shpinst"):
            group.hidden = True
        group.optional = False
        if word == "u" and not group.hidden:
            self._unit(number % 0x10000, start, end)
        elif word == "uc":
            group.fallback = number
        elif word == "f":
            group.font = number
        elif word == "plain":
            group.font, group.deleted = None, False
        elif word == "deleted":
            group.deleted = bool(number)
        elif word == "deff":
            self._default_font = number
        elif word == "fcharset" and number in _CHARSETS:
            self._fonts[group.font] = _CHARSETS[number]
        elif word == "ansicpg":
            self._code_page = _CODE_PAGES.get(number, "cp1252")
        elif word in _BREAKS or word in _SIGNS:
            self._add(_SIGNS.get(word, "\n"), start, start + 1)

    def _unit(self, unit: int, start: int, end: int) -> None:
        text, char = self._groups[-1].text, chr(unit)
        if 0xDC00 <= unit < 0xE000 and text and text[-1][0] == OBJECT:
            start = text.pop()[1]
            char = chr(0x10000 + (self._high - 0xD800 << 10) + unit - 0xDC00)
        elif 0xD800 <= unit < 0xE000 or unit < 0x20 or char == OBJECT:
            self._high, char = min(max(unit, 0xD800), 0xDBFF), OBJECT
        self._add(char, start, end)
        self._skip = max(0, self._groups[-1].fallback)

    def _literal(self, char: str, start: int, end: int) -> None:
        if (self._bytes or self._skip) and char.isascii():
            self._byte(ord(char), start, end)
        else:
            self._add(char, start, end)

    def _byte(self, byte: int, start: int, end: int) -> None:
        group = self._groups[-1]
        if self._skip:
            self._skip -= 1
            if group.text and not group.deleted:
                group.text[-1] = (*group.text[-1][:2], end)
            return
        if not self._bytes:
            self._start = start
        self._bytes += bytes([byte])
        font = self._default_font if group.font is None else group.font
        decoder = codecs.getincrementaldecoder(self._fonts.get(font, self._code_page))("replace")
        if char := decoder.decode(self._bytes)[:1]:
            self._add(char.replace("\r", "\n"), self._start, end)

    def _add(self, char: str, start: int, end: int) -> None:
        group, self._bytes = self._groups[-1], b""
        if not group.hidden and not group.deleted:
            group.text.append((char, start, end))


def _recode(source: str, old: str, new: str) -> str:
    """As bytes if the old text was, and the new one can be. Otherwise in Unicode."""
    if not source.isascii():
        return re.sub(r"[\\{}]", r"\\\g<0>", new)
    written = bytes.fromhex("".join(re.findall(r"\\'([0-9A-Fa-f]{2})", source)))
    for codec in ("gbk", "cp950"):
        data = new.encode(codec, "replace")
        if written == old.encode(codec, "replace") and data.decode(codec) == new:
            return "".join(f"\\'{byte:02x}" for byte in data)
    units = iter_unpack(">h", new.encode("utf-16-be", "surrogatepass"))
    # The group keeps this count of fallback characters from the text after it.
    return "{\\uc1" + "".join(f"\\u{unit}?" for (unit,) in units) + "}"
