"""`dayi export`."""

import tempfile
from collections import Counter
from pathlib import Path

from dayi.v1.knowledge_pb2 import ExportBotRequest
from dayi_cli.output import PARTS, counted, note, print_json, say
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.service import KnowledgeService


async def export(bot: str, file: Path, for_azure: bool, as_json: bool) -> None:
    request = ExportBotRequest(bot=bot, format="azure." * for_azure + file.suffix.lower().removeprefix("."))
    counts = Counter[str]()
    # Beside its place until it is whole, so that a failure leaves an earlier export as it was.
    with tempfile.TemporaryDirectory(prefix=".dayi-", dir=file.parent.resolve(strict=True)) as folder:
        with (draft := Path(folder, file.name)).open("wb") as output:
            async for piece in KnowledgeService(load_settings()).ExportBot(request):
                output.write(piece.content)
                counts.update(dict(piece.counts))
                for text in piece.notes:
                    note(f"Note: {text}")
        draft.replace(file)
    if as_json:
        print_json({"file": str(file)} | {part: counts[part] for part in PARTS})
    else:
        say(f"Wrote {counted(counts)} to {file}.")
