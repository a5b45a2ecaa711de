"""Small Office files, written as the programs write them."""

import io
import subprocess
import zipfile
from shutil import which

from tests.platforms.needs import needs

needs_libreoffice = needs(which("soffice"), "LibreOffice")
needs_pandoc = needs(which("pandoc"), "pandoc")

OOXML = "http://schemas.openxmlformats.org"
RELATION = f"{OOXML}/officeDocument/2006/relationships"
W = f"{OOXML}/wordprocessingml/2006/main"
NAMES = (
    f'xmlns:w="{W}" xmlns:r="{RELATION}" xmlns:m="{OOXML}/officeDocument/2006/math"'
    f' xmlns:mc="{OOXML}/markup-compatibility/2006" xmlns:a="{OOXML}/drawingml/2006/main"'
    f' xmlns:wp="{OOXML}/drawingml/2006/wordprocessingDrawing"'
    f' xmlns:p="{OOXML}/presentationml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml"'
    ' xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
BOLD = "<w:b/>"


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def relations(*pairs):
    """Each pair is a kind and a target, which is also its id."""
    each = (
        f'<Relationship Id="{to}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in pairs
    )
    return (
        f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(each)}</Relationships>'
    )


def docx(*body, extra=None, **parts):
    """`parts` are the insides of `header`, `footer`, `footnotes`, `comments` and the like."""
    margins = "".join(
        f'<w:{kind}Reference w:type="default" r:id="{kind}.xml"/>'
        for kind in ("header", "footer")
        if kind in parts
    )
    document = f"<w:body>{''.join(body)}<w:sectPr>{margins}</w:sectPr></w:body>"
    roots = {"header": "hdr", "footer": "ftr"}
    types = "".join(
        f'<Override PartName="/word/{kind}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind in parts
    )
    return zipped(
        {
            "[Content_Types].xml": (
                f'<Types xmlns="{OOXML}/package/2006/content-types"><Default Extension="rels"'
                ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
                '<Default Extension="bin" ContentType="application/octet-stream"/><Override'
                f' PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>'
                f"{types}</Types>"
            ),
            "_rels/.rels": relations(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": relations(*((kind, f"{kind}.xml") for kind in parts)),
            **{
                f"word/{kind}.xml": f"<w:{root} {NAMES}>{inside}</w:{root}>"
                for kind, inside in {"document": document, **parts}.items()
                for root in [roots.get(kind, kind)]
            },
            **(extra or {}),
        }
    )


def _runs(contents):
    return "".join(each if each.startswith("<") else r(each) for each in contents)


def r(text, formatting=""):
    inside = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r>{formatting and f'<w:rPr>{formatting}</w:rPr>'}{inside}</w:r>"


def p(*contents, properties=""):
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{_runs(contents)}</w:p>"


def table(*cells):
    row = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    grid = '<w:gridCol w:w="3000"/>' * len(cells)
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid><w:tr>{row}</w:tr></w:tbl>"


def inserted(*contents, id_=900):
    return f'<w:ins w:id="{id_}" w:author="甲">{_runs(contents)}</w:ins>'


def deleted(text):
    return f'<w:del w:id="901" w:author="甲"><w:r><w:delText>{text}</w:delText></w:r></w:del>'


def field(code, *result):
    begin, middle, end = (
        r(f'<w:fldChar w:fldCharType="{each}"/>') for each in ("begin", "separate", "end")
    )
    shown = middle + _runs(result) if result else ""
    return begin + r(f"<w:instrText>{code}</w:instrText>") + shown + end


def simple_field(*result):
    return f'<w:fldSimple w:instr="REF here">{_runs(result)}</w:fldSimple>'


def link(*contents):
    return f'<w:hyperlink w:anchor="here">{_runs(contents)}</w:hyperlink>'


def control(*contents, properties=""):
    inside = f"<w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{_runs(contents)}</w:sdtContent>"
    return f"<w:sdt>{inside}</w:sdt>"


def note(kind, *contents, id_=2):
    return f'<w:{kind} w:id="{id_}">{p(*contents)}</w:{kind}>'


def note_mark(kind, id_=2):
    return f'<w:{kind}Reference w:id="{id_}"/>'


def text_box(choice, fallback=None):
    choice, fallback = (
        f"<w:txbxContent>{it}</w:txbxContent>" for it in (choice, fallback or choice)
    )
    shape = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
    return r(
        '<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor>'
        '<wp:extent cx="2000000" cy="600000"/><wp:wrapNone/><wp:docPr id="1" name="box"/>'
        f'<a:graphic><a:graphicData uri="{shape}"><wps:wsp><wps:spPr><a:prstGeom prst="rect"/>'
        f"</wps:spPr><wps:txbx>{choice}</wps:txbx><wps:bodyPr/></wps:wsp></a:graphicData>"
        "</a:graphic></wp:anchor></w:drawing></mc:Choice><mc:Fallback><w:pict>"
        f'<v:shape style="position:absolute"><v:textbox>{fallback}</v:textbox></v:shape>'
        "</w:pict></mc:Fallback></mc:AlternateContent>"
    )


def equation(text):
    return f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>"


def pdf(*pages, rotate=False, spacing=0):
    """A page is a list of `(x, y, size, text)`, or None for a scan. Every glyph is one em wide."""
    codes = sorted({char for page in pages for *_, text in page or () for char in text})
    ranges = "".join(
        f"1 beginbfchar <{code:04X}> <{char.encode('utf-16-be').hex()}> endbfchar\n"
        for code, char in enumerate(codes, 1)
    )

    def stream(text):
        return f"<</Length {len(text)}>>\nstream\n{text}\nendstream"

    def drawn(x, y, size, text):
        glyphs = "".join(f"{codes.index(char) + 1:04X}" for char in text)
        # With no font in the file glyphs have no height, and PDFium drops text with no width.
        matrix = f"0.001 1 -1 0.001 {842 - y} {x}" if rotate else f"1 0 0 1 {x} {y}"
        return f"BT /F {size} Tf {spacing} Tc {matrix} Tm <{glyphs}> Tj ET\n"

    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    box = "[0 0 842 595]/Rotate 90" if rotate else "[0 0 595 842]"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/Identity-H/ToUnicode 4 0 R"
        "/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Song/DW 1000/FontDescriptor"
        "<</FontName/Song/Flags 4/Ascent 860/Descent -140/FontBBox[0 -140 1000 860]>>>>]>>",
        stream(
            f"begincmap\n1 begincodespacerange <0000> <FFFF> endcodespacerange\n{ranges}endcmap"
        ),
    ]
    scan = "595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox{box}/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            stream(scan if page is None else "".join(drawn(*each) for each in page)),
        ]
    text, table_ = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table_ += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n{table_}{end}".encode()


def convert(folder, format_, files):
    """Has LibreOffice convert them all in one run. It is silent on a file that it cannot load."""
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", format_, "--outdir", "out", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    suffix = format_.partition(":")[0]
    return {name: (folder / "out" / name).with_suffix(f".{suffix}").read_bytes() for name in files}


def pandoc(data, *options):
    return subprocess.run(["pandoc", *options], input=data, check=True, capture_output=True).stdout
