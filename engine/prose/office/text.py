"""An Office file's prose as one string, and where a person would look for each part of it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from zhtypo.prose.office.limits import MAX_CHARACTERS
from zhtypo.prose.office.refusals import too_large
from zhtypo.prose.syntax import Syntax
from zhtypo.system.language import tr

#: Follows each paragraph, so that no two are ever joined. One line feed is a break within one.
PARAGRAPH_END = "\n\n"
#: Follows one that Word numbers itself, since its number is not in the text.
NUMBERED_END = PARAGRAPH_END + "\n"
#: Of our comments, highlights and tracked changes.
AUTHOR = "zhtypo"


@dataclass(frozen=True, slots=True)
class Place:
    """Numbers count from 1."""

    page: int | None = None
    slide: int | None = None
    sheet: str | None = None
    cell: str | None = None
    #: body, table, textbox, header, footer, footnote, endnote or notes. In a book, a file's name.
    part: str | None = None
    #: The nearest heading above, or the paragraph itself if it is one.
    heading: str | None = None
    #: Among those with text since the heading, or in the part. For a note, the note's number.
    paragraph: int | None = None

    @property
    def fields(self) -> dict[str, int | str]:
        """Those that apply, for JSON."""
        return {key: value for key, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        if self.sheet is not None:
            return f"{self.sheet}!{self.cell}"
        if self.part == "footnote":
            return tr("footnote {number}", number=self.paragraph)
        if self.part == "endnote":
            return tr("endnote {number}", number=self.paragraph)
        parts = {
            None: "",
            "body": "",
            "table": tr("in a table"),
            "textbox": tr("in a text box"),
            "header": tr("header"),
            "footer": tr("footer"),
            "notes": tr("speaker's notes"),
        }
        is_margin = self.part in ("header", "footer")
        words = (
            self.page and tr("page {number}", number=self.page),
            self.slide and tr("slide {number}", number=self.slide),
            f"“{self.heading}”" if self.heading else self.part not in parts and self.part,
            self.paragraph and not is_margin and tr("paragraph {number}", number=self.paragraph),
            parts.get(self.part),
        )
        return tr(", ").join(word for word in words if word)


@dataclass(frozen=True, slots=True)
class Unread:
    """A notice of something that is not checked, such as pages that are scans."""

    offset: int
    #: In the user's language. It says where.
    message: str


@dataclass(frozen=True, slots=True)
class OfficeText:
    """Check it with `Checker.check(it.text, it.syntax)`."""

    text: str
    syntax: Syntax
    notices: Sequence[Unread]
    #: `places[i]` holds from `starts[i]` on.
    starts: Sequence[int]
    places: Sequence[Place]

    def place(self, offset: int) -> Place:
        index = bisect_right(self.starts, offset) - 1
        return self.places[index] if index >= 0 else Place()


class Builder:
    def __init__(self) -> None:
        self.length = 0
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._places: list[Place] = []
        self._notices: list[Unread] = []

    def add(self, text: str, place: Place | None = None) -> None:
        if place and self._places[-1:] != [place]:
            self._starts.append(self.length)
            self._places.append(place)
        self._pieces.append(text)
        self.length += len(text)
        if self.length > MAX_CHARACTERS:
            raise too_large(tr("{count} characters", count=f"{MAX_CHARACTERS:,}"))

    def paragraph(self, text: str, place: Place) -> None:
        if text.strip():
            self.add(text + PARAGRAPH_END, place)

    def notice(self, message: str) -> None:
        self._notices.append(Unread(self.length, message))

    def finish(self, name: str) -> OfficeText:
        text = "".join(self._pieces)
        return OfficeText(text, Syntax(name, "office"), self._notices, self._starts, self._places)


def short_heading(text: str) -> str:
    words = " ".join(text.replace("\ufffc", "").split())
    return words if len(words) <= 40 else words[:39] + "…"
