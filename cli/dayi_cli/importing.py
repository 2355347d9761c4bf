"""`dayi import`, and the start of `dayi serve`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dayi.v1.knowledge_pb2 import File, ImportFilesRequest, ImportFilesResponse
from dayi_cli.output import count, note, print_json, progress_bars, say
from dayi_runtime.errors import ServiceError, invalid
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.files.formats import SUFFIXES, check_readable
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.trainer.service import Trainer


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
        # The full path is the file's name, so that en/faq.csv does not retire what zh/faq.csv brought.
        for path in dict.fromkeys(found.resolve() for given in self.paths for found in _files(given)):
            check_readable(str(path), path.stat().st_size)
            request.files.append(File(name=str(path), content=path.read_bytes()))
        result = await knowledge.ImportFiles(request)
        for text in result.notes:
            note(f"Note: {text}")
        return result

    def summary(self, result: ImportFilesResponse) -> str:
        read = (
            f"Read {count(result.entries, 'entry', 'entries')} with {count(result.phrasings, 'phrasing', 'phrasings')}"
        )
        if self.dry_run:
            return f"{read}. Nothing was imported."
        if not changed(result):
            return f"{read}. Bot '{self.bot}' has them already."
        return (
            f"{read} into bot '{self.bot}': "
            f"{result.added:,} added, {result.updated:,} updated, {result.retired:,} retired.\n"
            "They are public: anyone who can chat can be told them."
        )


def changed(result: ImportFilesResponse) -> bool:
    return bool(result.added or result.updated or result.retired)


async def train_imported(trainer: Trainer, bot: str) -> None:
    try:
        with progress_bars() as progress:
            await trainer.train(bot, progress)
    except ServiceError as error:
        raise ServiceError(error.code(), f"{error.details()} The entries are saved.") from error


async def import_command(files: Import, as_json: bool) -> None:
    settings = load_settings()
    knowledge = KnowledgeService(settings)
    result = await files.send(knowledge)
    if not files.dry_run:
        await train_imported(Trainer(settings, knowledge), files.bot)
    if as_json:
        counts = {name: getattr(result, name) for name in ("entries", "phrasings", "added", "updated", "retired")}
        print_json(counts | {"documents": 0, "threads": 0, "notes": list(result.notes)})
    else:
        say(files.summary(result))


def _files(given: Path) -> Iterator[Path]:
    if not given.is_dir():
        yield given
        return
    # Names that start so are hidden, or are Excel's lock files.
    visible = [
        path
        for path in sorted(given.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(given).parts)
    ]
    readable = [path for path in visible if path.suffix.lower() in SUFFIXES]
    if not readable:
        raise invalid(f"{given}: The folder has no {', '.join(SUFFIXES)} files.")
    for path in sorted(set(visible) - set(readable)):
        note(f"Note: {path} is not a kind of file that Dayi reads, and was skipped.")
    yield from readable
