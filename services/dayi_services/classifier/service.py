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

    async def Classify(self, request: ClassifyRequest) -> ClassifyResponse:
        limits.check_batch(request.questions)
        # On the event loop: handing it to a thread would take longer than it does.
        return self.replica[request.bot].classify(request.questions)
