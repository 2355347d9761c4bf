"""Chooses an encoder for questions that no release has chosen one for."""

import asyncio
from collections.abc import Sequence
from functools import cache

from dayi_models.encoder import catalog as encoders
from dayi_models.similarity.space import Space
from dayi_runtime.settings import Settings
from dayi_services.jobs.messages import EncoderJob
from dayi_services.jobs.process import run_job
from dayi_services.loading import is_at_hand, vectorizer_of


@cache
def space_of(encoder: str) -> Space:
    return Space(vectorizer_of(encoder))


def encoder_for(settings: Settings, texts: Sequence[str]) -> str:
    """The best one, unless it has yet to be downloaded and the multilingual one has been."""
    best = encoders.choose(settings.model, settings.encoder, texts)
    if best == encoders.ENGLISH != settings.encoder and not is_at_hand(best):
        return encoders.MULTILINGUAL if is_at_hand(encoders.MULTILINGUAL) else best
    return best


def ready_space(settings: Settings, texts: Sequence[str]) -> Space:
    """Of words alone, while the encoder is still to be downloaded or converted."""
    encoder = encoder_for(settings, texts)
    return space_of(encoder if is_at_hand(encoder) else "")


class Encoders:
    """For an owner's call that is worth a download."""

    def __init__(self, settings: Settings) -> None:
        self._log = settings.home / "encoder-log.txt"
        self._downloading = asyncio.Lock()

    async def space(self, encoder: str) -> Space:
        if not is_at_hand(encoder):
            async with self._downloading:
                if not is_at_hand(encoder):
                    await run_job(EncoderJob(encoder), self._log, lambda stage, done: None)
        return await asyncio.to_thread(space_of, encoder)
