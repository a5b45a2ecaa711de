"""Books: each page of the spine, read as any HTML is."""

import re
from dataclasses import replace
from posixpath import basename
from urllib.parse import unquote

from zhtypo.prose import read_document, syntax_for
from zhtypo.prose.office import refusals
from zhtypo.prose.office.package import Package, beside
from zhtypo.prose.office.text import Builder, OfficeText, Place, short_heading
from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem

_ENCRYPTION = "META-INF/encryption.xml"
#: In HTML, `<title/>` or `<script/>` would take in the rest of the page.
_EMPTY_ELEMENT = re.compile(r"<(?!(?:br|hr|img)\b)([\w:]++)(?:\s[^<>]*)?/>")
_LANDMARK = re.compile(r"<(/?h[1-6]|body)\b")


def read(data: bytes) -> OfficeText:
    package, out = Package(data), Builder()
    rootfile = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    main = "" if rootfile is None else rootfile.get("full-path", "")
    root = package.xml(main)
    items = {each.get("id"): each for each in root.iterfind("{*}manifest/{*}item")}
    locked = set()
    if _ENCRYPTION in package:
        references = package.xml(_ENCRYPTION).iter("{*}CipherReference")
        locked = {unquote(each.get("URI", "")) for each in references}
    for id_ in dict.fromkeys(each.get("idref") for each in root.iterfind("{*}spine/{*}itemref")):
        if (item := items.get(id_)) is not None and "html" in item.get("media-type", ""):
            part = beside(main, item.get("href", ""))
            if unquote(part) in locked:
                raise refusals.encrypted()
            _read_page(package.read(part), basename(unquote(part)), out)
    return out.finish("epub")


def _read_page(data: bytes, name: str, out: Builder) -> None:
    try:
        source = textfile.decode(data, name).text
    except FileProblem as error:
        raise refusals.Refused(str(error)) from error
    source = _EMPTY_ELEMENT.sub(r"<\1></\1>", source)
    landmarks = list(_LANDMARK.finditer(source))[::-1]
    # The head's title is seldom shown, and mostly repeats the first heading.
    last = "head" if any(each[1] == "body" for each in landmarks) else "body"
    place = Place(part=name)
    for run in read_document(source, syntax_for("page.html")).paragraphs:
        while landmarks and landmarks[-1].start() < run.offsets[0]:
            last = landmarks.pop()[1]
        if last == "head":
            continue
        if last.startswith("h"):
            place = Place(part=name, heading=short_heading(run.text))
        else:
            place = replace(place, paragraph=(place.paragraph or 0) + 1)
        out.paragraph(run.text, place)
