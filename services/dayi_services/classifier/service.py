import asyncio
from functools import partial

from dayi.v1.classifier_pb2 import ClassifyRequest, ClassifyResponse
from dayi.v1.entry_pb2 import Entry
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_services.classifier.view import ClassifierView


class ClassifierService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[Entry, ClassifierView] = Replica(
            knowledge, partial(ClassifierView, settings.releases), only
        )
        self.followers = (self.replica,)
        self._on_triton = bool(settings.triton_url)

    async def Classify(self, request: ClassifyRequest) -> ClassifyResponse:
        limits.check_batch(request.questions)
        view = await self.replica.latest(request.bot, request.revision)
        if self._on_triton:
            return await asyncio.to_thread(view.classify, request.questions)
        return view.classify(request.questions)  # Handing it to a thread would take longer than it does.
