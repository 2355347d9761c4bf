"""`dayi import`, and the start of `dayi serve`."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dayi.v1.knowledge_pb2 import File, ImportFilesRequest, ImportFilesResponse
from dayi_cli.output import count, note, print_json, progress_bars, say
from dayi_runtime.errors import ServiceError, invalid
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.files.formats import SUFFIXES, check_readable, is_hidden
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.trainer.service import Trainer

_SKIPPED_SHOWN = 5  # A folder of manuals may hold hundreds of pictures.


@dataclass(frozen=True)
class Import:
    paths: list[Path]
    bot: str
    dry_run: bool = False
    overwrite: bool = False
    keep_existing: bool = False

    async def send(self, knowledge: KnowledgeService) -> ImportFilesResponse:
        request = ImportFilesRequest(
            bot=self.bot, dry_run=self.dry_run, overwrite=self.overwrite, keep_existing=self.keep_existing
        )
        request.folders.extend(str(given.resolve()) for given in self.paths if given.is_dir())
        # The full path is the file's name, so that en/faq.csv does not retire what zh/faq.csv brought.
        for path, document_id in _with_ids(self.paths).items():
            check_readable(str(path), path.stat().st_size)
            request.files.append(File(name=str(path), content=path.read_bytes(), document_id=document_id))
        result = await knowledge.ImportFiles(request)
        for text in result.notes:
            note(f"Note: {text}")
        return result

    def summary(self, result: ImportFilesResponse) -> str:
        entries = f"{count(result.entries, 'entry', 'entries')} with {count(result.phrasings, 'phrasing', 'phrasings')}"
        parts = {entries: result.entries, count(result.documents, "document", "documents"): result.documents}
        read = f"Read {' and '.join(part for part, number in parts.items() if number) or 'nothing'}"
        if self.dry_run:
            return f"{read}. Nothing was imported."
        if not changed(result):
            return f"{read}. Bot '{self.bot}' is up to date."
        return (
            f"{read} into bot '{self.bot}': "
            f"{result.added:,} added, {result.updated:,} updated, {result.retired:,} retired.\n"
            "They are public: anyone who can chat can be told them."
        )


def changed(result: ImportFilesResponse) -> bool:
    return bool(result.added or result.updated or result.retired)


async def train_imported(trainer: Trainer, bot: str, only_if_unusable: bool = False) -> None:
    try:
        with progress_bars() as progress:
            await trainer.train(bot, progress, only_if_unusable)
    except ServiceError as error:
        raise ServiceError(error.code(), f"{error.details()} The content is saved.") from error


async def import_command(files: Import, as_json: bool) -> None:
    settings = load_settings()
    knowledge = KnowledgeService(settings)
    result = await files.send(knowledge)
    if not files.dry_run:
        await train_imported(Trainer(settings, knowledge), files.bot)
    if as_json:
        names = ("entries", "phrasings", "documents", "added", "updated", "retired")
        print_json({name: getattr(result, name) for name in names} | {"threads": 0, "notes": list(result.notes)})
    else:
        say(files.summary(result))


def _with_ids(paths: list[Path]) -> dict[Path, str]:
    """A document's id is its path within the folder that was given, or more of its path if another has that too."""
    ids = {
        found.resolve(): (found.relative_to(given) if given.is_dir() else Path(found.name)).as_posix()
        for given in paths
        for found in _files(given)
    }
    uses = Counter(ids.values())
    if alike := [path for path, id in ids.items() if uses[id] > 1]:
        root = os.path.commonpath(alike)
        ids |= {path: path.relative_to(root).as_posix() for path in alike}
    return ids


def _files(given: Path) -> Iterator[Path]:
    if not given.is_dir():
        yield given
        return
    visible = [path for path in sorted(given.rglob("*")) if path.is_file() and not is_hidden(path.relative_to(given))]
    readable = [path for path in visible if path.suffix.lower() in SUFFIXES]
    if not readable:
        raise invalid(f"{given}: The folder has no {', '.join(SUFFIXES)} files.")
    skipped = sorted(set(visible) - set(readable))
    for path in skipped[:_SKIPPED_SHOWN]:
        note(f"Note: {path} is not a kind of file that Dayi reads, and was skipped.")
    if others := skipped[_SKIPPED_SHOWN:]:
        suffixes = ", ".join(sorted({path.suffix.lower() or path.name for path in others}))
        note(f"Note: So {'was' if len(others) == 1 else 'were'} {len(others):,} more: {suffixes}.")
    yield from readable
