"""`dayi export`."""

from collections import Counter
from pathlib import Path

from dayi.v1.knowledge_pb2 import ExportBotRequest
from dayi_cli.output import PARTS, counted, note, print_json, say
from dayi_cli.output_files import check_not_emptied, replacing
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.service import KnowledgeService


async def export(bot: str, file: Path, for_azure: bool, as_json: bool) -> None:
    request = ExportBotRequest(bot=bot, format="azure." * for_azure + file.suffix.lower().removeprefix("."))
    settings, counts = load_settings(), Counter[str]()
    with replacing(file) as output:
        async for piece in KnowledgeService(settings).ExportBot(request):
            output.write(piece.content)
            counts.update(dict(piece.counts))
            for text in piece.notes:
                note(f"Note: {text}")
        check_not_emptied(file, counts, settings)
    if as_json:
        print_json({"file": str(file)} | {part: counts[part] for part in PARTS})
    else:
        say(f"Wrote {counted(counts)} to {file}.")
