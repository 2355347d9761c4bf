"""Word documents."""

import io

import docx
from docx.opc.constants import RELATIONSHIP_TYPE

from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.files import archive
from dayi_services.knowledge.files.documents.blocks import Document, too_deep
from dayi_services.knowledge.files.documents.cues import heading_level
from dayi_services.knowledge.files.documents.word_styles import Element, Styles, W
from dayi_services.knowledge.files.documents.word_walk import Walk

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # both the old format and the wrapper of an encrypted file
_MARKUP_BYTES = limits.UNPACKED_BYTES // 5  # Parsed XML takes many times its size in memory.
_DEEPEST = 200  # elements; lxml stops at 256
_UNNUMBERED_LEVEL = 9
# python-docx lets through whatever the zip and XML libraries raise. lxml's error is a SyntaxError.
_DAMAGE = (*archive.DAMAGE, SyntaxError, LookupError, TypeError, AttributeError)


def read(name: str, content: bytes, notes: list[str]) -> Document:
    body, walk = _open(name, content)
    blocks = walk.blocks_in(body)
    if not any(block.kind == "heading" and block.level for block in blocks) and len(walk.bold) < len(blocks):
        for block in walk.bold:
            block.kind, block.level = "heading", heading_level(block.text) or _UNNUMBERED_LEVEL
    if walk.page == 1:  # Nothing says where its pages end.
        for block in blocks:
            block.page = 0
    if _has(body, "footnoteReference", "endnoteReference"):
        notes.append(f"{name}: Its footnotes and endnotes were not read.")
    if _has(body, "altChunk"):
        notes.append(f"{name}: A file embedded in it was not read. Save it again from Word.")
    if not blocks and _has(body, "drawing", "pict"):
        raise invalid(f"{name}: The document has only pictures. If it is scanned, it needs OCR first.")
    return Document(blocks)


def _open(name: str, content: bytes) -> tuple[Element, Walk]:
    if content.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise invalid(f"{name}: The document is encrypted. Save a copy without its password.")
        raise invalid(f"{name}: The document is in the old .doc format. Open it in Word and save it as .docx.")
    try:
        _check_unpacked_size(name, content)
        part = docx.Document(io.BytesIO(content)).part
        lists = [each.target_part.element for each in part.rels.values() if each.reltype == RELATIONSHIP_TYPE.NUMBERING]
        body = part.element.find(W + "body")
        if body.xpath("/".join("*" * _DEEPEST)):
            raise too_deep(name)
        addresses = {id: each.target_ref for id, each in part.rels.items() if each.is_external}
        return body, Walk(Styles(part.styles.element, lists[0] if lists else None), addresses)
    except _DAMAGE as error:
        if "Excessive depth" in str(error):
            raise too_deep(name) from error
        raise invalid(f"{name}: The document is damaged, or is not a Word file. Save it again as .docx.") from error


def _check_unpacked_size(name: str, content: bytes) -> None:
    members = archive.open_within_limits(name, content).infolist()
    if sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels"))) > _MARKUP_BYTES:
        raise too_large(f"{name}: The text unpacks to over {_MARKUP_BYTES // limits.MEGABYTE} MB.")


def _has(body: Element, *tags: str) -> bool:
    return next(body.iter(*(W + tag for tag in tags)), None) is not None
