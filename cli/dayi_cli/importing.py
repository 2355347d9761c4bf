"""`dayi import`, and the start of `dayi serve`."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dayi.v1.knowledge_pb2 import ImportFilesRequest, ImportFilesResponse
from dayi_cli.output import PARTS, counted, note, print_json, progress_bars, say
from dayi_cli.plans import ACTIONS, describe_plan
from dayi_runtime.errors import ServiceError, invalid
from dayi_runtime.messages import as_dict
from dayi_runtime.settings import Settings, load_settings
from dayi_services.knowledge.files.folders import files_in
from dayi_services.knowledge.files.formats import READABLE, is_readable
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.trainer.service import Trainer

_SKIPPED_SHOWN = 5  # A folder of manuals may hold hundreds of pictures.
_DETAILS = ("visibility", "notes", "plan")
_VISIBILITY = {
    "public": "They are public: anyone who can chat can be told them.",
    "internal": "They are internal: they answer only callers whose key allows it. "
    "--public lets anyone be told those that are not marked as internal.",
    "mixed": "Of these, {:,} are internal, and answer only callers with a key that allows it. The rest are public.",
}


@dataclass(frozen=True)
class Import:
    paths: list[Path]
    bot: str
    dry_run: bool = False
    overwrite: bool = False
    keep_existing: bool = False
    internal: bool | None = None
    columns: str = ""
    quick: bool = False
    restore_deleted: bool = False

    def settings(self) -> Settings:
        settings = load_settings()
        settings.quick |= self.quick
        return settings

    def call(self) -> tuple[ImportFilesRequest, list[Source]]:
        request = ImportFilesRequest(
            bot=self.bot,
            dry_run=self.dry_run,
            overwrite=self.overwrite,
            keep_existing=self.keep_existing,
            restore_deleted=self.restore_deleted,
            internal=self.internal,
            columns=self.columns,
        )
        request.folders.extend(str(given.resolve()) for given in self.paths if given.is_dir())
        # The full path is the file's name, so that en/faq.csv does not retire what zh/faq.csv brought.
        named = {given.resolve() for given in self.paths}
        sources = [Source.of_path(path, id, incidental=path not in named) for path, id in _with_ids(self.paths).items()]
        return request, sources

    async def send(self, knowledge: KnowledgeService) -> ImportFilesResponse:
        result = await knowledge.import_sources(*self.call())
        for text in result.notes:
            note(f"Note: {text}")
        return result

    def summary(self, result: ImportFilesResponse) -> str:
        read = f"Read {counted({name: getattr(result, name) for name in (*PARTS, 'phrasings')})}"
        if self.dry_run:
            outcome = f"{read}. Nothing was imported."
        elif changed(result):
            changes = f"{result.added:,} added, {result.updated:,} updated, {result.retired:,} retired"
            outcome = f"{read} into bot '{self.bot}': {changes}."
        else:
            outcome = f"{read}. Bot '{self.bot}' is up to date."
        lines = [outcome, *describe_plan(result, self.dry_run)]
        if _answering(result):
            lines.append(_VISIBILITY[_visibility(result)].format(result.internal))
        return "\n".join(lines)


def _answering(result: ImportFilesResponse) -> int:
    """How many of the entries, documents and threads that were read can be told to someone."""
    return result.entries + result.documents + result.threads - result.still_deleted


def _visibility(result: ImportFilesResponse) -> str:
    if not result.internal:
        return "public"
    return "internal" if result.internal >= _answering(result) else "mixed"


def changed(result: ImportFilesResponse) -> bool:
    return bool(result.added or result.updated or result.retired)


async def train_imported(trainer: Trainer, bot: str, only_if_unusable: bool = False) -> None:
    try:
        with progress_bars() as progress:
            await trainer.train(bot, progress, only_if_unusable)
    except ServiceError as error:
        raise ServiceError(error.code(), f"{error.details()} The content is saved.") from error


async def import_command(files: Import, train: bool, as_json: bool) -> None:
    settings = files.settings()
    knowledge = KnowledgeService(settings)
    result = await files.send(knowledge)
    if train and not files.dry_run:
        await train_imported(trainer := Trainer(settings, knowledge), files.bot)
        if not settings.quick:
            await _tune(trainer, files.bot)
    if as_json:
        fields = as_dict(result) | {"visibility": _visibility(result)}
        print_json({name: fields[name] for name in (*PARTS, "phrasings", "internal", *ACTIONS, *_DETAILS)})
    else:
        say(files.summary(result))


async def _tune(trainer: Trainer, bot: str) -> None:
    try:
        with progress_bars() as progress:
            await trainer.tune(bot, progress)
    except ServiceError as error:
        note(f"Note: The bot answers from its quick release, since its encoder could not be tuned. {error.details()}")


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
    visible = files_in(given, notes := list[str]())
    for text in notes:
        note(f"Note: {text}")
    readable = [path for path in visible if is_readable(path.name)]
    if not readable:
        raise invalid(f"{given}: The folder has no {READABLE}.")
    skipped = sorted(set(visible) - set(readable))
    for path in skipped[:_SKIPPED_SHOWN]:
        note(f"Note: {path} is not a kind of file that Dayi reads, and was skipped.")
    if others := skipped[_SKIPPED_SHOWN:]:
        suffixes = ", ".join(sorted({path.suffix.lower() or path.name for path in others}))
        note(f"Note: So {'was' if len(others) == 1 else 'were'} {len(others):,} more: {suffixes}.")
    yield from readable
