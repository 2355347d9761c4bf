"""Dayi's own format, which holds everything: one JSON object on each line."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files import pairs
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.threads import objects
from dayi_services.knowledge.records import Item, Record, SynonymsRecord
from dayi_services.knowledge.thread_records import PairRecord

_KINDS = {
    "entry": "an entry",
    "document": "a document",
    "thread": "a thread",
    "pair": "a labelled pair",
    "synonyms": "a group of synonyms",
}
_UNREAD_SHOWN = 20


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    dates = Dates(lambda: (date for _, fields in _objects(source) for date in objects.dates_of(fields)))
    unread: set[str] = set()
    for place, fields in _objects(source):
        with at(place):
            record = _parse(fields, dates, unread, source.name)
            record.check()
        yield Found(record, place, may_repeat=fields.get("id") in (None, ""))
    if unread:
        names = ", ".join(map(shorten, sorted(unread)[:_UNREAD_SHOWN]))
        notes.append(f"{source.name}: These fields were not read: {names}.")


def write(records: Sequence[Item]) -> bytes:
    return msgspec.json.Encoder().encode_lines(records)


def _objects(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    for number, line in enumerate(source.lines(), 1):
        if not line.isspace():
            place = f"{source.name}, line {number}"
            try:
                yield place, decode(line)
            except (msgspec.DecodeError, RecursionError) as error:
                raise invalid(f"{place}: This is not one whole JSON object: {error}.") from error


def _parse(fields: dict[str, Any], dates: Dates, unread: set[str], name: str) -> Item:
    kind = _kind(fields)
    try:
        if kind == "thread":
            return objects.parse(fields, dates, unread)
        if kind == "pair":
            return msgspec.convert({"id": pairs.id_of(name, fields)} | fields, PairRecord, strict=False)
        if kind == "synonyms":
            return msgspec.convert(fields, SynonymsRecord)
        if kind == "entry":
            return msgspec.convert(fields, Record)
        document = msgspec.convert(fields, DocumentRecord)
    except msgspec.ValidationError as error:
        raise invalid(f"This is not {_KINDS[kind]}: {error}.") from error
    return document if document.passages else document.laid_out()


def _kind(fields: dict[str, Any]) -> str:
    if isinstance(stated := fields.get("type"), str) and stated in _KINDS:
        return stated
    if "answer" in fields or "phrasings" in fields:
        return "entry"
    return "pair" if "a" in fields and "b" in fields else "thread"
