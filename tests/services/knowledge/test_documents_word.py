import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from dayi_runtime import limits
from dayi_runtime.errors import ServiceError
from services.knowledge.document_fixtures import paragraph, read, run, sections, texts, word


def test_headings_come_from_styles_and_outline_levels():
    document = docx.Document()
    document.styles.add_style("Mine", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Heading 2"]
    body = paragraph("Manual", "Title") + paragraph("Returns", "Heading1") + paragraph("Time", "Mine")
    body += paragraph(run("30 days", "<w:b/>")) + paragraph("Hours", "", '<w:outlineLvl w:val="0"/>') + paragraph("9")
    layout = read("a.docx", word(body, document))
    assert (layout.title, layout.passages[0].page) == ("Manual", 0)
    assert sections(layout) == [(["Returns", "Time"], "30 days"), (["Hours"], "9")]


def test_bold_lines_are_headings_where_nothing_else_is():
    body = "".join(paragraph(run(name, "<w:b/>")) + paragraph("Text.") for name in ("退货", "保修"))
    assert sections(read("a.docx", word(body))) == [(["退货"], "Text."), (["保修"], "Text.")]


def test_only_what_a_reader_would_see_is_read():
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    contents = paragraph(begin + "<w:r><w:instrText> TOC \\o</w:instrText></w:r>" + run("Returns 1")) + paragraph(end)
    content = (
        f"<w:hyperlink>{run('Within ')}</w:hyperlink><w:del>{run('14')}</w:del><w:ins>{run('30')}</w:ins>"
        f"<w:moveFrom>{run('7')}</w:moveFrom>{run('secret', '<w:vanish/>')}{run('60', '<w:strike/>')}"
        f"<w:sdt><w:sdtContent>{run(' days')}</w:sdtContent></w:sdt><w:r><w:footnoteReference/></w:r>"
    )
    notes = []
    assert read("a.docx", word(contents + paragraph(content)), notes).text == "Within 30 days"
    assert notes == ["a.docx: Its footnotes and endnotes were not read."]


def test_lists_and_tables_keep_their_order():
    document = docx.Document()
    for text, style in [("Steps:", None), ("Open", "List Number"), ("slowly", "List Bullet"), ("Shut", "List Number")]:
        document.add_paragraph(text, style)
    table = document.add_table(3, 2)
    table.cell(1, 0).merge(table.cell(2, 0))
    for row, column, text in [(0, 0, "Model"), (0, 1, "Weight"), (1, 0, "X200"), (1, 1, "2 kg"), (2, 1, "3 kg")]:
        table.cell(row, column).paragraphs[0].add_run(text).bold = row == 0
    assert texts(read("a.docx", word(paragraph("End"), document))) == [
        "Steps:\n1. Open\n- slowly\n2. Shut\nModel: X200; Weight: 2 kg\nModel: X200; Weight: 3 kg\nEnd"
    ]


@pytest.mark.parametrize(
    ("style", "width", "plain"), [("Light Grid", 2, "a: c; b: d"), ("Table Grid", 2, "a: b\nc: d"), (None, 1, "a\nb")]
)
def test_a_tables_style_says_whether_it_has_a_header(style, width, plain):
    document = docx.Document()
    cells = [cell for row in document.add_table(2, width, style).rows for cell in row.cells]
    for cell, text in zip(cells, "abcd", strict=False):
        cell.text = text
    assert texts(read("a.docx", word("", document))) == [plain]


def test_pages_follow_words_own_breaks():
    rendered, typed = "<w:r><w:lastRenderedPageBreak/></w:r>", '<w:r><w:br w:type="page"/></w:r>'
    body = (
        paragraph(run("One runs ") + rendered + run("over. Two.")) + paragraph(typed) + paragraph(rendered + run("3"))
    )
    passages = read("a.docx", word(body)).passages
    assert [(each.page, each.text) for each in passages] == [(1, "One runs over."), (2, "Two."), (3, "3")]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "old .doc"),
        (lambda: word()[:5000], "damaged"),
        (lambda: word("<w:sdt>" * 230 + "</w:sdt>" * 230), "nested too deeply"),
        (lambda: word("<w:p><w:r><w:drawing/></w:r></w:p>"), "OCR"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(ServiceError, match=rf"a\.docx: .*{cause}"):
        read("a.docx", make())


def test_a_zip_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(ServiceError, match="unpacks to over 1 MB"):
        read("a.docx", word(paragraph("a" * limits.MEGABYTE)))
