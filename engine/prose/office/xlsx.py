"""The text in a workbook's cells. What a formula gives is not typed, and is not read."""

import re
from itertools import product
from string import ascii_uppercase

from zhtypo.prose.office import refusals
from zhtypo.prose.office.package import Element, Package, relation_id
from zhtypo.prose.office.text import Builder, OfficeText, Place
from zhtypo.text.han import has_han

_COLUMNS = ["".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size)]
_NUMBERS = {name: number for number, name in enumerate(_COLUMNS)}
#: How Excel writes a control character, most often a carriage return.
_ESCAPE = re.compile("_x00[01][0-9A-Fa-f]_")


def read(data: bytes) -> OfficeText:
    package, out = Package(data), Builder()
    main, root = package.main("workbook")
    related = package.relations(main)
    tables = (each.part for each in related if each.kind == "sharedStrings")
    shared = [_text_of(each) for part in tables for each in package.stream(part, "{*}si")]
    sheets = {each.id: each.part for each in related if each.kind == "worksheet"}
    for sheet in root.iterfind("{*}sheets/{*}sheet"):
        if part := sheets.get(relation_id(sheet)):
            try:
                _read_sheet(package, part, sheet.get("name", ""), shared, out)
            except (ValueError, LookupError) as error:
                raise refusals.damaged() from error
    return out.finish("xlsx")


def _read_sheet(package: Package, part: str, name: str, shared: list[str], out: Builder) -> None:
    """A row or a cell with no address follows the one before."""
    number = 0
    for row in package.stream(part, "{*}row"):
        number, column = int(row.get("r") or number + 1), -1
        for cell in row.iterchildren("{*}c"):
            address = cell.get("r")
            column = _NUMBERS[address.rstrip("0123456789")] if address else column + 1
            text = ""
            if cell.get("t") == "s" and (index := cell.findtext("{*}v")):
                text = shared[int(index)]
            elif cell.get("t") == "inlineStr":
                text = "".join(map(_text_of, cell.iterchildren("{*}is")))
            if text:
                out.paragraph(text, Place(sheet=name, cell=f"{_COLUMNS[column]}{number}"))


def _text_of(string: Element) -> str:
    """Without its phonetic guide. Empty if it has no Chinese, as most of a large sheet has not."""
    parts = *string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t")
    text = "".join(each.text or "" for each in parts)
    return _ESCAPE.sub("", text) if has_han(text) else ""
