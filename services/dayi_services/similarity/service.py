import asyncio
from collections import defaultdict
from functools import partial

import numpy as np
from more_itertools import chunked, unique_everseen

from dayi.v1 import similarity_pb2 as pb
from dayi.v1.entry_pb2 import Entry
from dayi_models.similarity.judge import DUPLICATE, Judge
from dayi_models.similarity.relevance import relevance
from dayi_models.text.contrasts import Wording
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import invalid, too_large
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_runtime.workers import Workers
from dayi_services.archive.following import Archives
from dayi_services.similarity.duplicates import find_duplicates
from dayi_services.similarity.entry_view import EntryView
from dayi_services.similarity.grouping import group_questions
from dayi_services.similarity.searching import find_similar, match_body
from dayi_services.similarity.shelves import Shelf, Stored
from dayi_services.similarity.thread_view import ThreadView
from dayi_services.spaces import Encoders, encoder_for

_SIMILAR = 10
_DUPLICATES = 1_000
_BY_BODY = 0.85  # One sentence of a body may be only its background, where a title is the question.
_PAIRS_A_TURN = 32
_MOST_JOBS = 2_000


class SimilarityService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[Entry, EntryView] = Replica(knowledge, partial(EntryView, settings), only)
        self.archives: Archives[ThreadView] = Archives(
            settings.releases, knowledge, partial(ThreadView, settings), only
        )
        self.followers = self.replica, self.archives
        self._settings, self._encoders = settings, Encoders(settings)
        self._workers = Workers("similarity", _MOST_JOBS, bool(settings.triton_url))

    async def warm_up(self) -> None:
        for bot in self.archives.bots:
            await self.archives.view(bot)

    async def FindSimilar(self, request: pb.FindSimilarRequest) -> pb.FindSimilarResponse:
        threads = await self.archives.view(request.bot, request.revision)
        if not request.HasField("question"):
            return pb.FindSimilarResponse()
        limits.check_question(request.question.text)
        limits.check_top(request.top)
        entries = None if request.threads_only else await self._entries(request.bot, request.revision)

        def search() -> pb.FindSimilarResponse:
            table = entries.table(threads.judge) if entries else None
            shelves: list[Shelf | None] = [threads.indexed, *threads.tables, table]
            matches = find_similar(list(filter(None, shelves)), request.question, request.top or _SIMILAR)
            shown = [_shown(one.stored, one.score, relevance(one.judge, one.pair, one.score)) for one in matches]
            if request.with_bodies:
                asked = Wording(request.question.text)
                by_body = (match_body(judge, stored, asked) for judge, stored in threads.by_body(request.question))
                shown += (
                    _shown(one.stored, 0, _BY_BODY * relevance(one.judge, one.pair, one.score)) for one in by_body
                )
                shown = list(
                    unique_everseen(sorted(shown, key=lambda one: -one.relevance), lambda one: (one.kind, one.id))
                )
            return pb.FindSimilarResponse(questions=shown[: request.top or _SIMILAR])

        return await self._workers.run(search)

    async def Compare(self, request: pb.CompareRequest) -> pb.CompareResponse:
        taught = (await self.archives.view(request.bot, request.revision)).judge
        if len(request.pairs) > limits.PAIRS:
            raise too_large(f"There are {len(request.pairs):,} pairs, and the limit is {limits.PAIRS:,}.")
        by_encoder = defaultdict(list)
        for place, pair in enumerate(request.pairs):
            limits.check_question(pair.a)
            limits.check_question(pair.b)
            is_read = taught and taught.space.reads(pair.a) and taught.space.reads(pair.b)
            by_encoder[
                taught.space.name if taught and is_read else encoder_for(self._settings, [pair.a, pair.b])
            ].append(place)

        def judge_all(judge: Judge, places: list[int]) -> list[float]:
            return judge.scores([judge.pair(Wording(request.pairs[n].a), Wording(request.pairs[n].b)) for n in places])

        scores = np.zeros(len(request.pairs))
        for encoder, places in by_encoder.items():
            judge = taught if taught and taught.space.name == encoder else Judge(await self._encoders.space(encoder))
            shares = list(chunked(places, _PAIRS_A_TURN))
            found = await asyncio.gather(*(self._workers.run(partial(judge_all, judge, share)) for share in shares))
            scores[places] = np.concatenate(found)
        return pb.CompareResponse(
            results=[pb.Verdict(score=score, duplicate=score >= DUPLICATE) for score in scores.tolist()]
        )

    async def ListDuplicates(self, request: pb.ListDuplicatesRequest) -> pb.ListDuplicatesResponse:
        if request.top < 0:
            raise invalid("top cannot be negative.")
        threads = await self.archives.view(request.bot, request.revision)
        entries = await self._entries(request.bot, request.revision)
        # It may take minutes, so it keeps none of the workers from searching.
        found = await asyncio.to_thread(
            lambda: find_duplicates(None if request.entries_only else threads, entries.table(threads.judge))
        )
        shown = [
            pb.Duplicate(a=_shown(a, score), b=_shown(b, score), score=score)
            for a, b, score in found[: request.top or _DUPLICATES]
        ]
        return pb.ListDuplicatesResponse(duplicates=shown, total=len(found))

    async def GroupQuestions(self, request: pb.GroupQuestionsRequest) -> pb.GroupQuestionsResponse:
        if not len(request.counts) == len(request.questions) <= limits.DOUBTS:
            raise invalid(f"Give a count for each question, and at most {limits.DOUBTS:,} of them.")
        groups = await asyncio.to_thread(group_questions, self._settings, request.questions, request.counts)
        return pb.GroupQuestionsResponse(groups=[pb.QuestionGroup(places=places) for places in groups])

    async def _entries(self, bot: str, revision: int) -> EntryView:
        await self.replica.reach(revision)
        return self.replica[bot]


def _shown(stored: Stored, score: float, relevance: float | None = None) -> pb.SimilarQuestion:
    id, kind, question, _ = stored
    return pb.SimilarQuestion(
        id=id, kind=kind, question=question, score=score, duplicate=score >= DUPLICATE, relevance=relevance
    )
