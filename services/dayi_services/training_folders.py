"""Where the trainer works on each bot. The knowledge service clears these away with the bot."""

import shutil
from hashlib import sha256
from pathlib import Path

from dayi_runtime.apis import SPECIALIST
from dayi_runtime.settings import Settings


def folder_of(settings: Settings, bot: str, part: str) -> Path:
    return settings.home / "training" / sha256(f"{bot}\0{part}".encode()).hexdigest()[:16]


def remove(settings: Settings, bot: str) -> None:
    for part in ("entries", "documents", "threads", SPECIALIST):
        folder = folder_of(settings, bot, part)
        for kept in folder.parent.glob(f"{folder.name}*"):  # Some of a job's results are kept beside its folder.
            shutil.rmtree(kept, ignore_errors=True)
