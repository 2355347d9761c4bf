from functools import partial

from dayi.v1 import document_pb2
from dayi.v1 import reader_pb2 as pb
from dayi_models.encoder import catalog as encoders
from dayi_models.reading import catalog
from dayi_models.reranker import catalog as rerankers
from dayi_models.reranker.reranker import Reranker
from dayi_models.retrieval.bridge import vector_of
from dayi_models.retrieval.query import Query
from dayi_models.text.analysis import Text
from dayi_models.text.codes import without_other_codes
from dayi_models.text.normalize import is_latin
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import too_large
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_services.jobs.messages import EncoderJob, RerankerJob
from dayi_services.loading import vectorizer_of
from dayi_services.reader.excerpts import sentences_of, show_quote
from dayi_services.reader.finding import find, picked
from dayi_services.reader.optional import OptionalModels
from dayi_services.reader.readers import Readers
from dayi_services.reader.search import Models
from dayi_services.reader.view import ReaderView


class ReaderService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[document_pb2.Document, ReaderView] = Replica(
            knowledge, partial(ReaderView, settings), only, "documents"
        )
        self.followers = (self.replica,)
        self._settings = settings
        self._readers = Readers(settings)
        workers, log = self._readers.workers, settings.home / "reader-log.txt"
        self._rerankers = OptionalModels(
            rerankers.is_ready, RerankerJob, lambda name: Reranker(rerankers.cache_folder(name)), workers, log
        )
        self._encoders = OptionalModels(encoders.is_ready, EncoderJob, vectorizer_of, workers, log)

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
        view, question, settings = self.replica[request.bot], request.question, self._settings
        if request.finding_id:
            return _response(picked(view, request.finding_id, question.internal))
        readers = {name: await self._readers.get(name) for name in view.readers}
        wanted = {rerankers.choose(settings.reranker, question.text, sample) for sample in view.samples}
        # The trainer fetches those for the documents' own languages. If it could not, each start would wait in vain.
        own = {rerankers.choose(settings.reranker, sample) for sample in view.samples}
        wanted -= {name for name in own if not rerankers.cache_folder(name).exists()}
        loaded = {name: await self._rerankers.get(name) for name in wanted}
        if not request.HasField("question"):
            return pb.FindResponse()
        limits.check_question(question.text)
        is_bridged = view.index.vectorizer.name == encoders.ENGLISH and not is_latin(question.text)
        multilingual = await self._encoders.get(encoders.MULTILINGUAL) if is_bridged else None
        models = Models(
            lambda passage: loaded.get(rerankers.choose(settings.reranker, question.text, passage)),
            lambda passage: readers.get(catalog.choose(settings.reader, question.text, passage)),
        )

        def search() -> pb.FindResponse:
            # The view is taken when the work starts, so that a question that queued sees what was deleted meanwhile.
            view, query = self.replica[request.bot], Query(question.text)
            return _response(find(view, question, query, vector_of(query, view.index.vectorizer, multilingual), models))

        return await self._readers.workers.run(search)

    async def ShowQuote(self, request: pb.ShowQuoteRequest) -> pb.ShowQuoteResponse:
        return show_quote(self.replica[request.bot], request)


def _response(findings: list[pb.Finding]) -> pb.FindResponse:
    return pb.FindResponse(finding=next(iter(findings), None), others=findings[1:])
