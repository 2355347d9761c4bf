from concurrent.futures import ThreadPoolExecutor

import pytest

from dayi_runtime.errors import ServiceError
from services.knowledge.document_fixtures import SCAN, line, pdf, read, sections, texts

WIDE = "Every order that is placed before noon on a working day leaves our warehouse"


def lines(*rows, top=200):
    return "".join(line(text, top + 12 * number) for number, text in enumerate(rows))


def test_headings_come_from_type():
    page = line("Manual", 120, size=24) + line("Returns . . . . . . 1", 150) + line("Returns", 180, size=14)
    page += line("Time", 200, bold=True) + line(WIDE + ".", 220)
    layout = read("a.pdf", pdf(page, title="Microsoft Word - a.doc"))
    assert (layout.title, sections(layout)) == ("Manual", [(["Returns", "Time"], WIDE + ".")])


def test_headings_come_from_the_outline():
    pages = lines("1 Returns", "Free."), lines("2 Hours", "Nine.")
    layout = read("a.pdf", pdf(*pages, title="Terms", outline=[("Returns", 1), ("Hours", 2)]))
    assert (layout.title, sections(layout)) == ("Terms", [(["1 Returns"], "Free."), (["2 Hours"], "Nine.")])


def test_wrapped_lines_are_joined_and_hyphens_mended():
    page = lines(WIDE + " imme-", "diately. " + WIDE[:-10] + " non-", "stop.", "Hours: 9-5", "Phone: 123")
    expected = f"{WIDE} immediately. {WIDE[:-10]} non-stop.\nHours: 9-5\nPhone: 123"
    assert texts(read("a.pdf", pdf(page))) == [expected]


def test_chinese_has_no_stray_spaces_or_radicals():
    page = lines("订单在两天内发出，\u2f00周内送达，偏远地区的时间会更", "\u2ed3 一 些。")
    assert texts(read("a.pdf", pdf(page))) == ["订单在两天内发出，一周内送达，偏远地区的时间会更长一些。"]


def test_a_sentence_stays_whole_over_a_page_and_its_margins():
    bodies = [lines(WIDE, top=680), lines("at once. Returns are free."), lines("Call us.")]
    pages = [line("Acme terms", 40) + body + line(f"Page {n} of 3", 760) for n, body in enumerate(bodies, 1)]
    passages = read("a.pdf", pdf(*pages)).passages
    assert [(each.page, each.text) for each in passages] == [
        (1, WIDE + " at once."),
        (2, "Returns are free."),
        (3, "Call us."),
    ]


def test_a_large_running_header_is_the_title_and_numbered_headings_stay():
    pages = [line("Acme", 40, size=20) + line(f"Step {n}", 80, bold=True) + lines("Turn it on.") for n in (1, 2, 3)]
    layout = read("a.pdf", pdf(*pages))
    assert (layout.title, sections(layout)) == ("Acme", [([f"Step {n}"], "Turn it on.") for n in (1, 2, 3)])


def test_a_table_keeps_its_rows_and_column_names():
    rows = [("Model", "Stock", "Notes"), ("X200", "", "Light"), ("X300", "1", "Heavy")]
    page = "".join(
        line(cell, 700 + 22 * row, 72 + 100 * column, bold=not row)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    )
    assert texts(read("a.pdf", pdf(page))) == ["Model: X200; Notes: Light\nModel: X300; Stock: 1; Notes: Heavy"]


def test_scanned_pages_are_noted():
    notes = []
    assert texts(read("a.pdf", pdf(lines("Open."), "", SCAN, SCAN + line("4", 760)), notes)) == ["Open."]
    assert notes == ["a.pdf: Pages 3 and 4 are scans and were not read. The file needs OCR."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(pdf(SCAN), "scanned.*OCR"), (pdf(lines("a"), password="x"), "encrypted"), (pdf(lines("a"))[:200], "damaged")],
    ids=["scanned", "encrypted", "damaged"],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(ServiceError, match=rf"a\.pdf: .*{cause}"):
        read("a.pdf", content)


def test_an_owners_password_alone_does_not_stop_it():
    assert texts(read("a.pdf", pdf(lines("Open."), password=""))) == ["Open."]


def test_threads_can_read_at_once():
    content = pdf(lines(WIDE + "."))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: read("a.pdf", content).text, range(12))) == [WIDE + "."] * 12
