"""`dayi export`."""

from pathlib import Path

from dayi.v1.knowledge_pb2 import ExportBotRequest
from dayi_cli.output import count, print_json, say
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.service import KnowledgeService


async def export(bot: str, file: Path, as_json: bool) -> None:
    request = ExportBotRequest(bot=bot, format=file.suffix.lower().removeprefix("."))
    exported = await KnowledgeService(load_settings()).ExportBot(request)
    file.write_bytes(exported.content)
    if as_json:
        print_json({"file": str(file), "entries": exported.entries})
    else:
        say(f"Wrote {count(exported.entries, 'entry', 'entries')} to {file}.")
