"""`dayi export`."""

from pathlib import Path

from dayi.v1.knowledge_pb2 import ExportBotRequest
from dayi_cli.output import count, note, print_json, say
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.service import KnowledgeService


async def export(bot: str, file: Path, as_json: bool) -> None:
    request = ExportBotRequest(bot=bot, format=file.suffix.lower().removeprefix("."))
    exported = await KnowledgeService(load_settings()).ExportBot(request)
    file.write_bytes(exported.content)
    for text in exported.notes:
        note(f"Note: {text}")
    if as_json:
        print_json({"file": str(file), "entries": exported.entries, "documents": exported.documents})
    else:
        documents = f" and {count(exported.documents, 'document', 'documents')}" if exported.documents else ""
        say(f"Wrote {count(exported.entries, 'entry', 'entries')}{documents} to {file}.")
