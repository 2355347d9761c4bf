from functools import partial

from dayi.v1 import document_pb2
from dayi.v1 import reader_pb2 as pb
from dayi_models.reading import catalog
from dayi_models.reading.reader import Reader
from dayi_models.text.analysis import Text
from dayi_models.text.codes import without_other_codes
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import too_large
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_services.reader.excerpts import sentences_of, show_quote
from dayi_services.reader.finding import find
from dayi_services.reader.readers import Readers
from dayi_services.reader.view import ReaderView


class ReaderService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[document_pb2.Document, ReaderView] = Replica(
            knowledge, partial(ReaderView, settings), only, "documents"
        )
        self.followers = (self.replica,)
        self._settings = settings
        self._readers = Readers(settings)

    async def warm_up(self) -> None:
        for bot in self.replica.bots:
            await self.Find(pb.FindRequest(bot=bot))

    async def Read(self, request: pb.ReadRequest) -> pb.ReadResponse:
        question, text = request.question, request.text
        limits.check_question(question)
        if len(text) > limits.READ_CHARACTERS:
            raise too_large(f"The text has {len(text):,} characters, and the limit is {limits.READ_CHARACTERS:,}.")
        if not text.strip():
            return pb.ReadResponse()
        reader = await self._readers.get(catalog.choose(self._settings.reader, question, text))

        def read() -> pb.ReadResponse:
            if not request.always_answer and not Text(question).words:
                return pb.ReadResponse()
            readable = text if request.always_answer else without_other_codes(question, text)
            spans = [
                pb.Span(text=text[start:end], start=start, end=end, confidence=confidence)
                for rank, (start, end, confidence) in enumerate(reader.read(question, readable))
                if confidence >= self._settings.threshold or (request.always_answer and rank == 0)
            ]
            return pb.ReadResponse(
                answers=spans, sentences=[sentences_of(text, one) for one in spans if request.with_sentences]
            )

        return await self._readers.workers.run(read)

    async def Find(self, request: pb.FindRequest) -> pb.FindResponse:
        await self.replica.reach(request.revision)
        loaded = {name: await self._readers.get(name) for name in self.replica[request.bot].readers}
        if not request.HasField("question"):
            return pb.FindResponse()
        limits.check_question(request.question.text)

        def reader_for(passage: str) -> Reader | None:
            return loaded.get(catalog.choose(self._settings.reader, request.question.text, passage))

        # The view is taken when the work starts, so that a question that queued sees what was deleted meanwhile.
        finding = await self._readers.workers.run(lambda: find(self.replica[request.bot], request.question, reader_for))
        return pb.FindResponse(finding=finding)

    async def ShowQuote(self, request: pb.ShowQuoteRequest) -> pb.ShowQuoteResponse:
        return show_quote(self.replica[request.bot], request)
