"""`dayi duplicates`."""

from dayi.v1.similarity_pb2 import ListDuplicatesRequest
from dayi_cli.output import count, note, print_json, say
from dayi_cli.wiring import one_bot
from dayi_gateway.endpoints import fields


async def list_duplicates(bot: str, top: int, as_json: bool) -> None:
    async with one_bot(bot) as (services, _):
        note("Comparing each question with its nearest…")
        found = await services.similarity.ListDuplicates(ListDuplicatesRequest(bot=bot, top=top))
    if as_json:
        print_json(fields(found))
        return
    for duplicate in found.duplicates:
        for lead, one in ((f"{duplicate.score:.0%}", duplicate.a), ("", duplicate.b)):
            say(f"{lead:>4}  {one.kind} {one.id}: {' '.join(one.question.split())}")
        say("")
    rest = f" These are the surest {top:,}, and --top shows more." if found.total > top else ""
    say(f"Found {count(found.total, 'pair that asks', 'pairs that ask')} the same thing.{rest}")
