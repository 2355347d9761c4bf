"""`dayi backup` and `dayi restore`."""

from pathlib import Path

from dayi_cli.output import PARTS, count, counted, note, print_json, say
from dayi_cli.output_files import check_not_emptied, replacing
from dayi_runtime.errors import invalid
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.backups import restoring, saving
from dayi_services.knowledge.database import Database, is_unused


def backup(file: Path, as_json: bool) -> None:
    settings = load_settings()
    database = Database(settings)
    if file.resolve() == Path(database.engine.url.database or "").resolve():
        raise invalid(f"{file} is the database itself. Name another file.")
    with replacing(file, 0o600) as output, database.read() as connection:  # It holds secrets, and the log.
        if is_unused(connection):
            raise invalid(f"There is nothing to back up. Is {settings.home} the right DAYI_HOME?")
        counts = saving.save(settings, connection, output, file.parent)
        check_not_emptied(file, counts, settings)
    if as_json:
        print_json({"file": str(file)} | {part: counts[part] for part in PARTS})
    else:
        say(f"Backed up every bot to {file}: {counted(counts)}, with the settings, keys and history.")


async def restore(file: Path, train: bool, as_json: bool) -> None:
    settings = load_settings()
    bots, counts, kept = restoring.restore(settings, file)
    if kept:
        note(f"Note: What was there before is kept in {kept}.")
    if train:
        from dayi_cli.importing import train_imported
        from dayi_services.knowledge.service import KnowledgeService
        from dayi_services.trainer.service import Trainer

        trainer = Trainer(settings, KnowledgeService(settings))
        for bot in bots:
            await train_imported(trainer, bot)
    if as_json:
        print_json({"bots": bots} | {part: counts[part] for part in PARTS})
    else:
        say(f"Restored {count(len(bots), 'bot', 'bots')}: {counted(counts)}, with the settings, keys and history.")
