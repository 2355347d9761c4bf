"""Weighs all the evidence for a question's candidates."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Mask
from dayi_models.faq.calibration import cautious, confidences, priors
from dayi_models.faq.content import Entry, without
from dayi_models.faq.evidence import COLUMNS, Evidence
from dayi_models.faq.index import Kernel, Nearness, Phrasing, PhrasingIndex
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.jcmm.inference import JcmmHead
from dayi_models.text.analysis import Text

_LEAST_LOG_PROBABILITY = -12.0


@dataclass(frozen=True)
class Learnt:
    """What a release gives the matcher."""

    head: JcmmHead
    fingerprints: Mapping[str, str]  # of the entries that it was trained on, by id
    blend: Floats
    kernel: Kernel
    set_aside: Mapping[str, Set[str]]


class Query(NamedTuple):
    question: Text
    vector: Floats | None
    proposals: Mapping[str, float]  # the classifier's log-probabilities, by id
    allowed: Mask | None = None

    @property
    def can_match(self) -> bool:
        return bool(self.question.words) and (self.allowed is None or bool(self.allowed.any()))


@dataclass
class Case:
    """A question's candidates, scored. A specialist may score them again."""

    evidence: Evidence
    candidates: list[Entry]
    scores: Floats
    curve: list[float]

    def ranked(self) -> list[tuple[Entry, float]]:
        """Entries and their confidences, best first."""
        return [(entry, cautious(belief)) for entry, belief in self.beliefs()]

    def beliefs(self) -> list[tuple[Entry, float]]:
        """The same, straight from the curve."""
        return [(self.candidates[place], p) for place, p in confidences(self.evidence, self.scores, self.curve)]


class Matcher:
    def __init__(
        self, entries: Sequence[Entry], known: Mapping[str, Phrasing], vectorizer: Vectorizer, learnt: Learnt | None
    ) -> None:
        self.entries = entries
        self.known = known
        self.vectorizer = vectorizer
        self.learnt = learnt
        self._places = {entry.id: place for place, entry in enumerate(entries)}
        trusted = without(entries, learnt.set_aside if learnt else {})
        self._index = PhrasingIndex([[known[text] for text in entry.phrasings] for entry in trusted], vectorizer.floor)
        self._sizes = np.array([len(entry.phrasings) for entry in entries])
        self.phrasings_per_entry = float(self._sizes.mean())
        fingerprints = learnt.fingerprints if learnt else {}
        self._is_learnt = np.array([fingerprints.get(entry.id) == entry.fingerprint for entry in entries])

    def score(self, queries: Sequence[Query]) -> list[Case | None]:
        """None for a query that can match nothing."""
        found = iter(self.gather([query for query in queries if query.can_match]))
        return [self._weigh(next(found), bool(query.proposals)) if query.can_match else None for query in queries]

    def gather(self, queries: Sequence[Query]) -> list[Evidence]:
        found = list(map(self._shortlist, queries))
        if self.learnt:
            asked = [(one.question, [self.entries[place].standard for place in one.entries]) for one in found]
            for evidence, scores in zip(found, self.learnt.head.score_each(asked), strict=True):
                evidence.column("head")[:] = scores
        return found

    def _weigh(self, evidence: Evidence, was_classified: bool) -> Case:
        family = self.vectorizer.family if evidence.by_meaning else "words"
        prior = priors()[family]
        # An entry that is newer than the release would lose for want of the classifier's support.
        is_learnt = was_classified and self._is_learnt[evidence.entries].all()
        if self.learnt and is_learnt and family == self.vectorizer.family:
            blend = self.learnt.blend
        else:
            blend = prior.untrained.at(self.phrasings_per_entry)
        return self.case(evidence, blend, prior.curve)

    def case(self, evidence: Evidence, blend: Floats, curve: list[float]) -> Case:
        return Case(evidence, [self.entries[place] for place in evidence.entries], evidence.scores(blend), curve)

    def _shortlist(self, query: Query) -> Evidence:
        """All but the head's scores."""
        question, vector, proposals, allowed = query
        proposed = [self._places[id] for id in proposals if id in self._places]
        proposed = [place for place in proposed if allowed is None or allowed[place]]
        kernel = self.learnt.kernel if self.learnt else Kernel()
        near = self._index.search(Phrasing(question.terms, vector), kernel, proposed, allowed)
        chosen = _candidates(near, proposed)
        places = near.entries[chosen]
        entries = [self.entries[place] for place in places]
        unproposed = min(proposals.values(), default=0.0)
        agreement = np.array([entry.profile.agreement(question) for entry in entries])
        columns = {
            "meaning": near.meaning[chosen],
            "wording": near.wording[chosen],
            "vote": near.vote[chosen],
            "centre": near.centre[chosen],
            "agreement": agreement > 0,
            "coverage": [entry.profile.coverage(question) for entry in entries],
            "recall": [entry.profile.recall(question) for entry in entries],
            "classifier": [max(proposals.get(entry.id, unproposed), _LEAST_LOG_PROBABILITY) for entry in entries],
            "head": [0.0] * len(entries),
        }
        return Evidence(
            entries=places,
            columns=np.array([columns[name] for name in COLUMNS], np.float32).T,
            contradicted=agreement < 0,
            leanings=[entry.profile.leanings(question) for entry in entries],
            sizes=self._sizes[places],
            chinese=[question.is_chinese or entry.profile.is_chinese for entry in entries],
            question=question,
            rivals=len(self.entries),
            by_meaning=near.by_meaning,
        )


def _candidates(near: Nearness, proposed: list[int]) -> list[int]:
    """Places in `near`: the classifier's choices, and those that it may have missed."""
    found = near.entries.searchsorted(proposed), near.vote.argsort()[-4:], near.meaning.argsort()[-3:]
    return sorted({place for places in found for place in places.tolist()})
