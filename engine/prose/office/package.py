"""The zip of XML parts that Office files and books are, read within the limits."""

import posixpath
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from zhtypo.prose.office import refusals
from zhtypo.prose.office.limits import MAX_PARTS, MAX_UNPACKED, MAX_XML
from zhtypo.system.language import tr

Element = etree._Element


class Relation(NamedTuple):
    id: str
    #: The last word of its type, such as `header`.
    kind: str
    part: str


class Package:
    def __init__(self, data: bytes) -> None:
        with _unpacking():
            self._zip = ZipFile(BytesIO(data))
        entries = self._zip.infolist()
        if len(entries) > MAX_PARTS:
            raise refusals.too_large(tr("{count} parts", count=f"{MAX_PARTS:,}"))
        if sum(each.file_size for each in entries) > MAX_UNPACKED:
            raise refusals.too_large(tr("{size} MB unpacked", size=MAX_UNPACKED // 1_000_000))
        if any(each.flag_bits & 1 for each in entries):
            raise refusals.encrypted()
        # zipfile cannot bound what the other methods unpack to, and no such file may use them.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries):
            raise refusals.damaged()
        self._entries = {_key(each.filename): each for each in entries}
        self._left = MAX_XML

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._entries

    def read(self, part: str) -> bytes:
        if part not in self:
            raise refusals.damaged()
        entry = self._entries[_key(part)]
        self._left -= entry.file_size
        if self._left < 0:
            raise refusals.too_large(tr("{size} MB of XML", size=MAX_XML // 1_000_000))
        return self._unpack(entry)

    def _unpack(self, entry: ZipInfo) -> bytes:
        with _unpacking(), self._zip.open(entry) as file:
            # With no size, this would unpack all that is there, whatever the entry declares.
            return file.read(entry.file_size + 1)

    def xml(self, part: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        with _unpacking():
            return _without_entities(etree.fromstring(self.read(part), parser))

    def stream(self, part: str, tag: str) -> Iterator[Element]:
        """The elements of one name, each dropped when the next is asked for."""
        source = BytesIO(self.read(part))
        with _unpacking():
            for _, element in etree.iterparse(source, tag=tag, resolve_entities=False):
                yield _without_entities(element)
                element.clear()
                if (before := element.getprevious()) is not None:
                    parent_of(element).remove(before)

    def relations(self, part: str = "") -> list[Relation]:
        """The parts that one refers to. The package itself has no name."""
        if relations_of(part) not in self:
            return []
        return [
            Relation(
                each.get("Id", ""),
                each.get("Type", "").rpartition("/")[2],
                beside(part, each.get("Target", "")),
            )
            for each in self.xml(relations_of(part)).iterfind("{*}Relationship")
            if each.get("TargetMode") != "External"
        ]

    def main(self, root: str) -> tuple[str, Element]:
        """The name and the XML of the main part, which must be a `root` element."""
        for _, kind, part in self.relations():
            if kind == "officeDocument" and local(element := self.xml(part)) == root:
                return part, element
        raise refusals.damaged()

    def saved(self, changed: Mapping[str, Element]) -> bytes:
        """The file with these parts replaced or added, and every other as it is."""
        left = {_key(part): part for part in changed}
        result = BytesIO()
        with ZipFile(result, "w") as copy:
            for key, entry in self._entries.items():
                data = _serialised(changed[left.pop(key)]) if key in left else self._unpack(entry)
                copy.writestr(ZipInfo(entry.filename, entry.date_time), data, entry.compress_type)
            for part in left.values():
                copy.writestr(ZipInfo(part), _serialised(changed[part]), ZIP_DEFLATED)
        return result.getvalue()


def local(element: Element) -> str:
    """Its name without the namespace, which differs in Office's strict formats."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def relation_id(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith("}id")), "")


def beside(part: str, target: str) -> str:
    """The name of the part that a link in `part` leads to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target)).lstrip("/")


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _key(part: str) -> str:
    return unquote(part).replace("\\", "/").lower()


def _serialised(root: Element) -> bytes:
    tree = root.getroottree()
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)


def _without_entities(element: Element) -> Element:
    """libxml2 would still expand one in an attribute, when that is asked for."""
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise refusals.damaged()
    return element


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
        etree.XMLSyntaxError,
        zlib.error,
    ) as error:
        raise refusals.damaged() from error
