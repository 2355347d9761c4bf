"""A deleted bot leaves nothing in the database, on the disk or in a service's memory."""

import asyncio

import pytest
from sqlalchemy import func, select

from dayi.v1 import bot_pb2, traffic_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.entry_pb2 import Entry
from dayi_cli.lifecycle import running
from dayi_runtime.clock import milliseconds
from dayi_runtime.errors import ServiceError
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_services import training_folders
from dayi_services.archive.following import Archives
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.schema import metadata
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.trainer.service import Trainer


@pytest.fixture
def settings(home):
    return Settings(home=home, database_url=None)


def sizes(settings):
    with Database(settings).read() as connection:
        rows = {name: connection.scalar(select(func.count()).select_from(one)) for name, one in metadata.tables.items()}
    return rows | {"files": {path for name in ("releases", "training") for path in settings.home.glob(f"{name}/*")}}


async def talk(knowledge, bot, time):
    turn = traffic_pb2.Turn(id=f"{bot}{time}", time=time, question="Hello?")
    await knowledge.LogTurns(traffic_pb2.LogTurnsRequest(bot=bot, turns=[turn]))


async def fill(knowledge, settings, bot):
    for answer in ("A", "B"):
        files = {
            "faq.csv": f"id,question,answer\nold,Q,{answer}",
            "a.md": "Text.",
            "all.jsonl": '{"id": "t", "question": "Q"}\n{"a": "x", "b": "y", "duplicate": true}\n'
            '{"type": "synonyms", "id": "s", "words": ["a", "b"]}',
        }
        sources = [Source.of_bytes(name, text.encode()) for name, text in files.items()]
        await knowledge.import_sources(pb.ImportFilesRequest(bot=bot, internal=True, folders=["docs"]), sources)
    await knowledge.CreateKey(bot_pb2.CreateKeyRequest(bot=bot, key={"role": "ask"}))
    await knowledge.CreateHandover(traffic_pb2.CreateHandoverRequest(bot=bot, id=bot))
    await knowledge.PutConversations(pb.PutConversationsRequest(bot=bot, conversations=[{"session": "s"}]))
    await talk(knowledge, bot, 1)
    for folder in (settings.releases / bot, training_folders.folder_of(settings, bot, "entries")):
        folder.mkdir(parents=True)
    job = (await knowledge.ClaimJob(pb.ClaimJobRequest(bot=bot, part="entries"))).job
    await knowledge.PublishRelease(pb.PublishReleaseRequest(bot=bot, lease=job.lease, release={"id": bot}))


@pytest.mark.parametrize("bot", ["shop", "default"])
def test_all_that_a_bot_holds_goes_with_it_and_nothing_else(settings, bot):
    async def run():
        await fill(knowledge := KnowledgeService(settings), settings, "other")
        before = sizes(settings)
        await fill(knowledge, settings, bot)
        assert [name for name, size in sizes(settings).items() if size == before[name] and name != "bots"] == [
            "clock",
            "deleted_bots",
        ]
        held_by_a_gateway = milliseconds() - 1
        await knowledge.DeleteBot(bot_pb2.DeleteBotRequest(bot=bot))
        await talk(knowledge, bot, held_by_a_gateway)
        if bot != "default":
            await knowledge.PutConversations(pb.PutConversationsRequest(bot=bot, conversations=[{"session": "s"}]))
        assert sizes(settings) == before | {"deleted_bots": 1}

    asyncio.run(run())


def test_followers_forget_a_bot_even_if_it_is_made_anew_before_they_hear(settings):
    async def run():
        knowledge = KnowledgeService(settings)
        replica = Replica(knowledge, lambda snapshot, _: set(snapshot.items))
        archives = Archives(settings.releases, knowledge, lambda archive, _: len(archive.recent))

        async def follow(revision):
            async with running(replica.follow(), archives.follow()):
                await asyncio.gather(replica.reach(revision), archives.reach(revision))

        for bot in ("gone", "anew"):
            await knowledge.PutEntry(pb.PutEntryRequest(bot=bot, entry=Entry(id="old", question="Q", answer="A")))
            put = await knowledge.PutThread(pb.PutThreadRequest(bot=bot, thread={"id": "t", "question": "Q"}))
        await follow(put.revision)
        assert (replica["anew"], await archives.view("anew"), await archives.view("gone")) == ({"old"}, 1, 1)

        for bot in ("gone", "anew"):
            await knowledge.DeleteBot(bot_pb2.DeleteBotRequest(bot=bot))
        put = await knowledge.PutEntry(pb.PutEntryRequest(bot="anew", entry=Entry(id="new", question="Q", answer="A")))
        await follow(put.revision)
        assert (replica["anew"], await archives.view("anew")) == ({"new"}, 0)
        assert {*replica.bots, *replica.rules, *replica.other_parts, *archives.bots} == {"default", "anew"}

    asyncio.run(run())


def test_a_bot_that_is_deleted_while_it_trains_leaves_no_files(settings):
    async def run():
        settings.model = "jcmm"
        knowledge = KnowledgeService(settings)
        await knowledge.PutEntry(pb.PutEntryRequest(bot="shop", entry=Entry(id="a", question="Q", answer="A")))
        training = asyncio.create_task(Trainer(settings, knowledge).train("shop", lambda *_: None))
        while not list(settings.home.glob("training/*/log.txt")):
            await asyncio.sleep(0.01)
        await knowledge.DeleteBot(bot_pb2.DeleteBotRequest(bot="shop"))
        with pytest.raises(ServiceError, match="no bot named 'shop'"):
            await training

    asyncio.run(run())
    assert [path for path in settings.home.glob("*/**/*") if path.is_file()] == []
