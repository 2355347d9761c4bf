"""When a bot's threads need a new release, and what it is made from."""

from io import BytesIO
from typing import cast

from google.protobuf.proto import serialize_length_prefixed

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.encoder import catalog as encoders
from dayi_services.archive.release import Manifest
from dayi_services.jobs.messages import ThreadsJob
from dayi_services.trainer.content import Content, Plan, read_part

# Services search this many changes beside the release, up to a hundredth of the archive.
_MOST_CHANGES = 200
_STRAYS = 0.01  # The share of questions that the encoder may be unable to read. They match by their words.


async def plan_threads(content: Content) -> Plan | None:
    bot, knowledge, settings = content.change.bot, content.knowledge, content.settings
    release, pairs_revision = content.change.release, content.change.other_parts.get("pairs", 0)
    if not (content.change.changes or pairs_revision or release.id):
        return None
    if content.is_usable:
        manifest = Manifest.load(settings.releases / release.id)
        since, _ = await read_part(knowledge, bot, "threads", after_revision=release.content_revision)
        is_whole = manifest.pairs_revision == pairs_revision and manifest.has_bodies is not None
        if is_whole and since.changes <= min(_MOST_CHANGES, manifest.threads // 100):
            return None

    labelled = (await read_part(knowledge, bot, "pairs"))[0].pairs
    pairs = [(pair.a, pair.b, pair.duplicate) for pair in labelled]
    unread = [text for a, b, _ in pairs for text in (a, b) if not encoders.can_read(encoders.ENGLISH, text)]
    count, strays, outlines = 2 * len(pairs), len(unread), content.workshop / "outlines"
    with outlines.open("wb") as file:
        request = pb.ReadThreadChangesRequest(bot=bot, last_revision=content.revision)
        async for piece in knowledge.ReadThreadChanges(request):
            serialize_length_prefixed(piece, cast(BytesIO, file))
            found = [one.question for one in piece.threads if not encoders.can_read(encoders.ENGLISH, one.question)]
            count, strays, unread = count + len(piece.threads), strays + len(found), unread or found
    encoder = encoders.choose(settings.model, settings.encoder, unread if strays > _STRAYS * count else ())
    job = ThreadsJob(str(outlines), pairs, pairs_revision, encoder=encoder)
    return Plan(job, content_digest=str(content.revision))
