"""An Azure project's export, zipped or not: its table, synonyms, settings and documents. MaxKB's zip is alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath, PurePosixPath

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files import columns, tables
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.products.assembly import Remarks
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Item

_TABLE = re.compile(r"(?:.*[_-])?(qnas|synonyms|settings)\.(?:tsv|xlsx)", re.IGNORECASE)
_DOCUMENT = re.compile(r"(?:.*/)?unstructuredcontent/[^/]+\.txt", re.IGNORECASE)


def with_companions(sources: Sequence[Source]) -> Iterator[Source]:
    """Settings.tsv and Synonyms.tsv go with the QnAs.tsv beside them."""
    folders = {PurePath(source.name).parent: source for source in sources if _part(source.name) == "qnas"}
    lesser = [source for source in sources if _part(source.name) in ("synonyms", "settings")]
    for source in sources:
        folder = PurePath(source.name).parent
        if folders.get(folder) is source:
            yield replace(source, companions=tuple(each for each in lesser if PurePath(each.name).parent == folder))
        elif folder not in folders or source not in lesser:
            yield source


def fits(files: Mapping[str, Source]) -> bool:
    return bool(_tables(files))


def read(name: str, files: Mapping[str, Source], remarks: Remarks, notes: list[str]) -> Iterator[Found[Item]]:
    chosen = _tables(files)
    for path, file in files.items():
        base = PurePosixPath(path).name
        if _part(path) == "settings":
            remarks.add("Settings, such as the default answer, are not imported", base)
        elif file.is_blank():
            continue
        elif path in chosen:
            yield from tables.read(file, notes)
        elif _DOCUMENT.fullmatch(path):
            text = file.text()
            with at(file.name):  # Azure has turned it into Markdown.
                record = DocumentRecord(f"{PurePath(name).name}/{base}", text).laid_out("markdown")
                record.check()
            yield Found(record, file.name, may_repeat=True)
        else:
            remarks.add("These files were not read", path)


def _part(name: str) -> str:
    match = _TABLE.fullmatch(PurePath(name).name)
    return match[1].lower() if match else ""


def _tables(files: Mapping[str, Source]) -> list[str]:
    """One table of entries, as each workbook may itself unpack to the limit, and one of synonyms."""
    entries = [path for path in files if _part(path) == "qnas"][:1]
    if not entries:
        others = [path for path, file in files.items() if file.suffix in (".tsv", ".xlsx") and not _part(path)]
        entries = others if len(others) == 1 and _is_exported(files[others[0]]) else []
    return entries and entries + [path for path in files if _part(path) == "synonyms"][:1]


def _is_exported(file: Source) -> bool:
    try:
        return bool(tables.SHEETS[file.suffix](file, [columns.AZURE, columns.MAXKB], []))
    except ServiceError:
        return False
