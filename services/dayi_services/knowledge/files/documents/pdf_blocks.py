"""Turns a PDF's lines into headings, paragraphs, lists and tables."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from dayi_services.knowledge.files.documents import pdf_tables
from dayi_services.knowledge.files.documents.blocks import Block, extracted, flow
from dayi_services.knowledge.files.documents.cues import BULLETS, MARKER, is_contents_line
from dayi_services.knowledge.files.documents.pages import PAGE_TURN, paged_blocks
from dayi_services.knowledge.files.documents.pdf_headings import Bookmark, mark_headings
from dayi_services.knowledge.files.documents.pdf_lines import Line
from dayi_services.knowledge.files.documents.pdf_margins import without_margins
from dayi_services.knowledge.files.documents.pdf_prose import Prose
from dayi_services.knowledge.files.documents.pdf_tables import Row
from dayi_services.knowledge.files.documents.tables import Cell, table_blocks


def pdf_blocks(pages: list[list[Line]], outline: list[Bookmark]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    pages = without_margins(pages, body_size)
    prose = Prose(pages, body_size)
    rows = [row for lines in pages for row in pdf_tables.rows(lines) if not is_contents_line(_flat(row).text)]
    blocks: list[Block] = []
    paragraphs: list[tuple[Block, Line]] = []
    for in_table, grouped in groupby(_with_lone_rows_flat(rows), lambda row: len(row) > 1):
        if in_table:
            blocks += [block for table in _tables(list(grouped), prose) for block in table]
            continue
        for lines, made in _paragraphs([row[0][0] for row in grouped], prose):
            blocks += made
            if len(made) == 1 and len(lines) <= 3 and not made[0].text.startswith("- "):
                paragraphs.append((made[0], lines[0] if lines[-1].bold else lines[-1]))
    mark_headings(blocks, paragraphs, outline, body_size)
    return blocks


def _flat(row: Row) -> Line:
    lines = [line for cell in row for line in cell]
    if len(lines) == 1:
        return lines[0]
    first, last = lines[0], lines[-1]
    text = " ".join(line.text for line in lines)
    # Text that is set flush right does not fill its line.
    right = last.right if last.left - lines[-2].right < 3 * last.size else lines[-2].right
    return Line(text, first.page, first.left, right, last.y, last.size, first.bold and last.bold, False)


def _with_lone_rows_flat(rows: list[Row]) -> Iterator[Row]:
    """One row is no table, only a line with a wide space in it."""
    for _, grouped in groupby(rows, lambda row: len(row) > 1):
        together = list(grouped)
        yield from together if len(together) > 1 else [[[_flat(together[0])]]]


def _tables(rows: list[Row], prose: Prose) -> Iterator[list[Block]]:
    def cell(lines: list[Line]) -> Cell:
        return Cell(flow(extracted(prose.text(lines))), all(line.bold for line in lines))

    first = rows[0]
    cells, pages = [[cell(lines) for lines in first]], [first[0][0].page]
    for row in rows[1:]:
        if _flat(row).text == _flat(first).text:  # The header again, on the next page.
            continue
        columns = pdf_tables.columns_of(row, first)
        is_next_header = _flat(row).bold and not any(each.is_header for each in cells[-1][1:]) and len(row) > 2
        if columns is None or is_next_header:
            yield table_blocks(cells, pages)
            first, cells, pages, columns = row, [], [], list(range(len(row)))
        placed = dict(zip(columns, row, strict=True))
        cells.append([cell(placed[column]) if column in placed else Cell([]) for column in range(len(first))])
        pages.append(row[0][0].page)
    yield table_blocks(cells, pages)


def _paragraphs(lines: list[Line], prose: Prose) -> Iterator[tuple[list[Line], list[Block]]]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and prose.continues(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    introduction: Line | None = None
    for group in groups:
        text = prose.text(group)
        # Browsers draw bullets as shapes, which leaves only the indent to tell a list by.
        indented = introduction and all(line.left > introduction.left + line.size for line in group)
        marker = "- " if text[0] in BULLETS else "" if indented or MARKER.match(text) else None
        if not indented:
            introduction = group[-1] if text.endswith((":", "：")) else None
        yield group, paged_blocks(text.lstrip(BULLETS + PAGE_TURN), group[0].page, marker)
