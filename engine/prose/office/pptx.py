"""Slides, with their tables, groups, diagrams, charts and speaker's notes."""

from zhtypo.prose.office.package import Element, Package, local, relation_id
from zhtypo.prose.office.text import Builder, OfficeText, Place
from zhtypo.text.han import OBJECT

#: What a slide refers to that has text of its own, and what a person calls it.
_PARTS = {"diagramData": None, "chart": None, "notesSlide": "notes"}


def read(data: bytes) -> OfficeText:
    package, out = Package(data), Builder()
    main, root = package.main("presentation")
    parts = {each.id: each.part for each in package.relations(main)}
    for number, slide in enumerate(root.iterfind("{*}sldIdLst/{*}sldId"), 1):
        name = parts.get(relation_id(slide), "")
        _read_shapes(package.xml(name), Place(slide=number), out)
        related = package.relations(name)
        for kind, part in _PARTS.items():
            for each in related:
                if each.kind == kind and each.part in package:
                    _read_shapes(package.xml(each.part), Place(slide=number, part=part), out)
    return out.finish("pptx")


def _read_shapes(parent: Element, place: Place, out: Builder) -> None:
    for child in parent:
        match local(child):
            case "p":
                out.paragraph("".join(map(_text_of, child)), place)
            case "tbl" if not place.part:
                _read_shapes(child, Place(slide=place.slide, part="table"), out)
            case "Fallback":
                pass
            case _:
                _read_shapes(child, place, out)


def _text_of(element: Element) -> str:
    match local(element):
        case "r" | "fld":
            return element.findtext("{*}t") or ""
        case "br":
            return "\n"
        case "m" | "AlternateContent":
            return OBJECT
    return ""
