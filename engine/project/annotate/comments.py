"""The part of a Word file that holds the text of its comments."""

import posixpath
from collections.abc import Mapping
from itertools import count

from lxml import etree

from zhtypo.project.annotate.runs import SPACE
from zhtypo.prose.office.docx import WordFile
from zhtypo.prose.office.package import Element, beside, relations_of
from zhtypo.prose.office.text import AUTHOR

#: In half points. The file may have no style for comments, and its own text may be large.
_SIZE = "18"
_TYPES = "[Content_Types].xml"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_RELATION = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"


class Comments:
    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._known = next((each.part for each in file.relations if each.kind == "comments"), None)
        names = (beside(file.main, f"comments{number or ''}.xml") for number in count())
        self._name = self._known or next(name for name in names if name not in file.package)
        if self._name in file.package:
            self.root = file.package.xml(self._name)
        else:
            self.root = etree.Element(file.w + "comments", nsmap={"w": file.w[1:-1]})

    def own(self) -> dict[str, str]:
        """The text of each of ours, by its id."""
        w = self._file.w
        return {
            each.get(w + "id", ""): "\n".join(
                "".join(text.text or "" for text in line.iter(w + "t")) for line in each
            )
            for each in self.root.iterfind(w + "comment")
            if each.get(w + "author") == AUTHOR
        }

    def add(self, id_: str, text: str, stamp: Mapping[str, str]) -> None:
        w = self._file.w
        attributes = {w + "id": id_, **stamp, w + "initials": "校"}
        comment = etree.SubElement(self.root, w + "comment", attributes)
        for line in text.split("\n"):
            paragraph = etree.SubElement(comment, w + "p")
            if len(comment) == 1:
                etree.SubElement(etree.SubElement(paragraph, w + "r"), w + "annotationRef")
            run = etree.SubElement(paragraph, w + "r")
            etree.SubElement(etree.SubElement(run, w + "rPr"), w + "sz", {w + "val": _SIZE})
            etree.SubElement(run, w + "t", {SPACE: "preserve"}).text = line

    def parts(self) -> dict[str, Element]:
        """This part, and those that must name it if it is new."""
        package, parts = self._file.package, {self._name: self.root}
        if self._name not in package:
            types = parts[_TYPES] = package.xml(_TYPES)
            if all(each.get("PartName") != f"/{self._name}" for each in types):
                tag = str(types.tag).replace("}Types", "}Override")
                etree.SubElement(types, tag, PartName=f"/{self._name}", ContentType=_TYPE)
        if not self._known:
            name = relations_of(self._file.main)
            empty = etree.Element(f"{{{_RELATIONS}}}Relationships", nsmap={None: _RELATIONS})
            relations = parts[name] = package.xml(name) if name in package else empty
            taken = {each.get("Id") for each in relations}
            etree.SubElement(
                relations,
                f"{{{_RELATIONS}}}Relationship",
                Id=next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken),
                Type=_STRICT_RELATION if "purl.oclc.org" in self._file.w else _RELATION,
                Target=posixpath.basename(self._name),
            )
        return parts
