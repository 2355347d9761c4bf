"""One bot's documents, as the reader holds them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from dayi.v1 import document_pb2
from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Floats
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.reading import catalog as readers
from dayi_models.retrieval.index import Hit, Indexed, PassageIndex, index_passage
from dayi_models.retrieval.release import load_passages
from dayi_models.text.analysis import Text
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.filters import Filter
from dayi_services.loading import load_release, ready_vectorizer, vectorizer_of
from dayi_services.reader.passages import Document, Passage

# More new text than this would hold an edit up. It is found by its words until the next release.
_ENCODED_AT_ONCE = 8_000


class Retrieved(NamedTuple):
    document: Document
    passage: Passage
    hit: Hit


class ReaderView:
    def __init__(
        self, settings: Settings, snapshot: Snapshot[document_pb2.Document], previous: ReaderView | None
    ) -> None:
        kept = previous.documents if previous else {}
        self.documents: dict[str, Document] = {
            id: Document(document) if id in snapshot.changed else kept[id]
            for id, document in sorted(snapshot.items.items())
        }
        self._release_id: str = snapshot.release.id if snapshot.release else ""
        self._passages = [(document, passage) for document in self.documents.values() for passage in document.passages]
        self._owners = np.repeat(np.arange(len(self.documents)), [len(one.passages) for one in self.documents.values()])
        self._filter = Filter.of([document.message for document in self.documents.values()])
        samples = [sample for document in self.documents.values() for sample in document.languages]
        self.readers = {readers.choose(settings.reader, sample) for sample in samples}

        def load(folder: Path) -> tuple[Vectorizer, dict[str, Indexed]]:
            assert snapshot.release
            return vectorizer_of(snapshot.release.encoder), load_passages(folder)

        if previous and previous._passages and previous._release_id == self._release_id:
            vectorizer, known = previous.index.vectorizer, previous.index.known
        elif samples and snapshot.release and (loaded := load_release(load, settings.releases, snapshot.release)):
            vectorizer, known = loaded
        else:
            vectorizer, known = ready_vectorizer(settings, samples), {}

        new = {passage.key: passage for _, passage in self._passages if passage.key not in known}
        quick = vectorizer if sum(len(one.text.encode()) for one in new.values()) <= _ENCODED_AT_ONCE else Vectorizer()
        known = known | {key: index_passage(passage.heading, passage.text, quick) for key, passage in new.items()}
        self.index: PassageIndex = PassageIndex([passage.key for _, passage in self._passages], known, vectorizer)

    def retrieve(self, text: Text, vector: Floats | None, question: Question, most: int) -> list[Retrieved]:
        allowed = self._filter.allowed(question)
        hits = self.index.search(text, vector, most, None if allowed is None else allowed[self._owners])
        return [Retrieved(*self._passages[hit.place], hit) for hit in hits]
