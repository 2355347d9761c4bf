"""Makes Word and PDF files, and checks what every layout must hold."""

import hashlib
import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from dayi_services.knowledge.files.documents.passages import build
from dayi_services.knowledge.files.documents.readers import parse_document


def runs(passage):
    return list(zip(passage.runs[::3], passage.runs[1::3], passage.runs[2::3], strict=True))


def checked(layout):
    for passage in layout.passages:
        here = there = 0
        assert passage.runs
        for at, source, length in runs(passage):
            assert at >= here and source >= there and length > 0
            assert passage.text[at : at + length] == layout.text[source : source + length]
            here, there = at + length, source + length
    return layout


def read(name, content, notes=None):
    content = content.encode() if isinstance(content, str) else content
    return checked(build(*parse_document(name, content, [] if notes is None else notes)))


def texts(layout):
    return [passage.text for passage in layout.passages]


def sections(layout):
    return [(passage.section, passage.text) for passage in layout.passages]


def word(body="", document=None):
    document = document or docx.Document()
    for element in list(parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")):
        document.element.body.sectPr.addprevious(element)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style="", properties=""):
    style = style and f'<w:pStyle w:val="{style}"/>'
    return f"<w:p><w:pPr>{style}{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")


def line(text, down, left=72, size=10, bold=False):
    font, string = ("B" if bold else "R", text.encode()) if text.isascii() else ("C", text.encode("utf-16-be"))
    return f"BT /{font} {size} Tf {left} {792 - down} Td <{string.hex()}> Tj ET\n"


def pdf(*pages, title="", outline=(), password=None):
    """`outline` has titles and page numbers. An empty `password` leaves only the owner's."""
    key = hashlib.md5(((password or "").encode() + _PADDING)[:32] + b"o" * 32 + b"\xfc\xff\xff\xffid").digest()[:5]
    objects = ["", "", ""]

    def add(content):
        objects.append(content)
        return f"{len(objects)} 0 R"

    def stream(content):
        if password is not None:
            own = hashlib.md5(key + (len(objects) + 1).to_bytes(3, "little") + b"\0\0").digest()[:10]
            content = _rc4(own, content.encode()).decode("latin-1")
        return add(f"<</Length {len(content)}>>stream\n{content}\nendstream")

    ranges = "".join(f"<{high:02x}00><{high:02x}ff><{high:02x}00>" for high in range(256))
    unicode = stream(f"begincmap 256 beginbfrange {ranges} endbfrange endcmap")
    wide = "<</Type/Font/Subtype/CIDFontType2/BaseFont/Song/DW 1000/FontDescriptor<</Ascent 880/Descent -120>>>>"
    fonts = add(
        "<</R<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/B<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"
        f"/C<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/Identity-H"
        f"/DescendantFonts[{wide}]/ToUnicode {unicode}>>>>"
    )
    kids = [add(f"<</Type/Page/Parent 2 0 R/Resources<</Font {fonts}>>/Contents {stream(page)}>>") for page in pages]
    first = ""
    for name, page in reversed(outline):
        first = add(f"<</Title({name})/Dest[{kids[page - 1]}/Fit]{first and '/Next ' + first}>>")
    objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines<<{first and '/First ' + first}>>>>"
    objects[1] = f"<</Type/Pages/MediaBox[0 0 612 792]/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    objects[2] = f"<</Title({title})>>"
    lock = ""
    if password is not None:
        lock = "/Encrypt " + add(f"<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U<{_rc4(key, _PADDING).hex()}>>>")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R/ID[(id)(id)]{lock}>>"
    return f"{body}xref\n0 {len(objects) + 1}\n{table}trailer{trailer}\nstartxref\n{len(body)}\n%%EOF".encode("latin-1")


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    output, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        output.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(output)
