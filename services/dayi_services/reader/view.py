"""One bot's documents, as the reader holds them."""

from functools import cached_property
from pathlib import Path

import numpy as np

from dayi.v1 import document_pb2
from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Ints
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.reading import catalog as readers
from dayi_models.retrieval.index import Indexed, PassageIndex, index_passages
from dayi_models.retrieval.release import load_passages
from dayi_models.text.normalize import is_latin
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.filters import Filter
from dayi_services.loading import load_release, ready_vectorizer, vectorizer_of
from dayi_services.reader.passages import Document, Passage

# More new text than this would hold an edit up. It is found by its words until the next release.
_ENCODED_AT_ONCE = 8_000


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
        self.passages = [(document, passage) for document in self.documents.values() for passage in document.passages]
        self._owners = np.repeat(np.arange(len(self.documents)), [len(one.passages) for one in self.documents.values()])
        self.is_latin = np.array([passage.is_latin for _, passage in self.passages], np.bool_)
        self._filter = Filter.of([document.message for document in self.documents.values()])
        samples = [sample for document in self.documents.values() for sample in document.languages]
        self.readers = {readers.choose(settings.reader, sample) for sample in samples}
        self.samples = list({is_latin(sample): sample for sample in samples}.values())  # a passage in each script

        def load(folder: Path) -> tuple[Vectorizer, dict[str, Indexed]]:
            assert snapshot.release
            return vectorizer_of(snapshot.release.encoder), load_passages(folder)

        if previous and previous.passages and previous._release_id == self._release_id:
            vectorizer, known = previous.index.vectorizer, previous.index.known
        elif samples and snapshot.release and (loaded := load_release(load, settings.releases, snapshot.release)):
            vectorizer, known = loaded
        else:
            vectorizer, known = ready_vectorizer(settings, samples), {}

        new = {passage.key: passage for _, passage in self.passages if passage.key not in known}
        quick = vectorizer if sum(len(one.text.encode()) for one in new.values()) <= _ENCODED_AT_ONCE else Vectorizer()
        known = known | {key: index_passages(one.heading, [one.text], quick)[0] for key, one in new.items()}
        keys = [passage.key for _, passage in self.passages]
        self.index: PassageIndex = PassageIndex(keys, self._owners, known, vectorizer)

    def allowed(self, question: Question, is_latin: bool) -> Ints:
        """The places of the passages in one script that may answer it."""
        allowed, in_script = self._filter.allowed(question), self.is_latin == is_latin
        return np.flatnonzero(in_script if allowed is None else in_script & allowed[self._owners])

    @cached_property
    def by_finding_id(self) -> dict[str, tuple[Document, Passage]]:
        return {document.finding_id(passage): (document, passage) for document, passage in self.passages}
