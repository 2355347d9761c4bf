"""One bot, as the matcher holds it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from dayi.v1.entry_pb2 import Entry
from dayi.v1.matcher_pb2 import MatchQuery, Ranking
from dayi.v1.question_pb2 import Candidate
from dayi_models.arrays import Floats
from dayi_models.faq.content import all_phrasings
from dayi_models.faq.index import RICH, Phrasing
from dayi_models.faq.matcher import Case, Learnt, Matcher, Query
from dayi_models.faq.release import Manifest, load_phrasings
from dayi_models.faq.spelling import Speller
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.jcmm.inference import JcmmHead
from dayi_models.jcmm.recipe import RECIPES
from dayi_models.specialist.inference import Specialist
from dayi_models.text.analysis import Text
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.catalog import Catalog
from dayi_services.loading import load_release, ready_vectorizer, vectorizer_of

# More new phrasings than this would hold an edit up. They match by their words until the next release.
_ENCODED_AT_ONCE = 100
_CANDIDATES = 5
_BUSY_PHRASINGS = 2_000  # A server may hold many small bots that are seldom asked, but a large one is there to be.


class MatcherView:
    def __init__(
        self, settings: Settings, is_server: bool, snapshot: Snapshot[Entry], previous: MatcherView | None
    ) -> None:
        self._catalog: Catalog = Catalog(snapshot, previous._catalog if previous else None)
        self.release_id: str = snapshot.release.id if snapshot.release else ""
        self._matcher: Matcher | None = None
        self._speller: Speller | None = None
        self._specialist: Specialist | None = None
        texts = all_phrasings(self._catalog.entries)
        if not texts:
            return

        if previous and (kept := previous._matcher) and previous.release_id == self.release_id:
            vectorizer, known, learnt = kept.vectorizer, kept.known, kept.learnt
        elif snapshot.release and (loaded := load_release(_load, settings.releases, snapshot.release)):
            vectorizer, known, learnt = loaded
        else:
            vectorizer, known, learnt = ready_vectorizer(settings, texts), {}, None

        new = set(texts) - known.keys()
        read = vectorizer.read if len(new) <= _ENCODED_AT_ONCE else Vectorizer().read
        known = {text: read(text) if text in new else known[text] for text in texts}
        self._matcher = Matcher(self._catalog.entries, known, vectorizer, learnt)
        if vectorizer.encoder:
            self._speller = Speller(self._catalog.entries, vectorizer.encoder.knows)

        if is_busy := is_server and len(texts) >= _BUSY_PHRASINGS:
            for entry in self._catalog.entries:
                if len(entry.phrasings) >= RICH:
                    entry.profile.prepare()

        if (tuned := snapshot.specialist) and (general := vectorizer.encoder) and tuned.encoder == vectorizer.name:
            if previous and previous._specialist and previous._specialist.folder.name == tuned.id:
                self._specialist = previous._specialist
            else:
                open_ = partial(Specialist, general=general, eager=is_busy or bool(settings.triton_url))
                self._specialist = load_release(open_, settings.releases, tuned)

    def read(self, question: str) -> Text:
        return self._speller.mend(Text(question)) if self._speller else Text(question)

    def encode(self, texts: Sequence[Text]) -> Sequence[Floats | None]:
        return self._matcher.vectorizer.vectors(texts) if self._matcher else [None] * len(texts)

    def score(
        self, asked: Sequence[MatchQuery], texts: Sequence[Text], vectors: Sequence[Floats | None]
    ) -> list[Case | None]:
        if not self._matcher:
            return [None] * len(asked)
        queries = [
            Query(
                text,
                vector,
                {one.entry_id: one.log_probability for one in query.candidates},
                self._catalog.allowed(query.question),
            )
            for query, text, vector in zip(asked, texts, vectors, strict=True)
        ]
        return self._matcher.score(queries)

    def second_opinion(self, cases: Sequence[Case | None]) -> Callable[[], None] | None:
        """The work of settling the close calls among them, if there is any."""
        if self._specialist and (close := [case for case in cases if case and self._specialist.can_settle(case)]):
            return partial(self._specialist.settle, close)
        return None


def _load(folder: Path) -> tuple[Vectorizer, dict[str, Phrasing], Learnt]:
    manifest = Manifest.load(folder)
    head = JcmmHead(RECIPES[manifest.model], folder)
    blend = np.array(manifest.blend, np.float32)
    learnt = Learnt(head, manifest.fingerprints, blend, manifest.kernel, manifest.set_aside)
    return vectorizer_of(manifest.encoder), load_phrasings(folder), learnt


def ranking(case: Case | None) -> Ranking:
    ranked = case.ranked()[:_CANDIDATES] if case else []
    return Ranking(candidates=[Candidate(entry_id=entry.id, confidence=p) for entry, p in ranked])
