"""PDF files."""

import re
import threading
from contextlib import closing, suppress

import pypdfium2
import pypdfium2.raw as pdfium

from dayi_runtime.errors import invalid
from dayi_services.knowledge.files.documents.blocks import Document
from dayi_services.knowledge.files.documents.pdf_blocks import pdf_blocks
from dayi_services.knowledge.files.documents.pdf_headings import Bookmark
from dayi_services.knowledge.files.documents.pdf_lines import Line, page_lines

# PDFium is not thread-safe. Its objects are closed under the lock, since the garbage collector would not take it.
_PDFIUM = threading.Lock()
_STAMP_CHARACTERS = 60  # A scan may carry this much real text: a page number, or the scanner's name.
_GARBLED = re.compile("[\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_NOT_A_TITLE = re.compile(r"\.[a-z]{2,4}$|^(?:untitled|microsoft |about:|document\d*$|无标题|未命名)|://", re.I)
_LISTED_PAGES = 10


def read(name: str, content: bytes, notes: list[str]) -> Document:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as file:
            pages = [_page(file, index) for index in range(len(file))]
            outline, title = _outline(file), _title(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise invalid(f"{name}: The PDF is encrypted. Save a copy without its password.") from error
        raise invalid(f"{name}: The file is damaged, or is not a PDF.") from error
    unread = [number for number, lines in enumerate(pages, 1) if lines is None]
    if not any(pages):
        if unread:
            raise invalid(f"{name}: The PDF is scanned, or its text cannot be copied. It needs OCR first.")
        return Document()
    if unread:
        notes.append(f"{name}: {_scans(unread)} not read. The file needs OCR.")
    blocks = pdf_blocks([lines or [] for lines in pages], outline)
    return Document(blocks, "" if any(block.kind == "heading" and not block.level for block in blocks) else title)


def _page(file: pypdfium2.PdfDocument, index: int) -> list[Line] | None:
    """None for a page that only OCR could read."""
    with closing(file[index]) as page, closing(page.get_textpage()) as text_page:
        lines = page_lines(text_page, index + 1, page.get_bbox())
        text = "".join(line.text for line in lines)
        if len(_GARBLED.findall(text)) > len(text) / 3 or (len(text) < _STAMP_CHARACTERS and _is_picture(page, text)):
            return None
        return lines


def _is_picture(page: pypdfium2.PdfPage, text: str) -> bool:
    bounds = [image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    if not text:  # Letters drawn as outlines are many shapes.
        return bool(bounds) or bool(pdfium.FPDFPage_CountObjects(page) > _STAMP_CHARACTERS)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 2)


def _outline(file: pypdfium2.PdfDocument) -> list[Bookmark]:
    marks = []
    for mark in file.get_toc():
        if (place := mark.get_dest()) and (index := place.get_index()) is not None:
            with suppress(UnicodeDecodeError):
                marks.append(Bookmark(mark.get_title(), index + 1, mark.level + 1))
    return marks


def _title(file: pypdfium2.PdfDocument) -> str:
    with suppress(UnicodeDecodeError):
        title = " ".join(file.get_metadata_value("Title").split())
        return "" if _NOT_A_TITLE.search(title) else title
    return ""


def _scans(pages: list[int]) -> str:
    if len(pages) == 1:
        return f"Page {pages[0]} is a scan and was"
    listed = [str(page) for page in pages[:_LISTED_PAGES]]
    last = f"{len(pages) - _LISTED_PAGES} more" if len(pages) > _LISTED_PAGES else listed.pop()
    return f"Pages {', '.join(listed)} and {last} are scans and were"
