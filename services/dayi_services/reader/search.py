"""One question's way through a bot's documents: retrieve, rerank the close calls, and read the best for a fact."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.reading.reader import Answer, Reader
from dayi_models.reranker.reranker import Reranker
from dayi_models.retrieval.query import Query
from dayi_models.retrieval.ranking import Features, Rankers
from dayi_models.text.codes import without_other_codes
from dayi_services.reader.candidates import Candidate, is_about_another_thing
from dayi_services.reader.passages import Passage
from dayi_services.reader.rows import Row, named_row
from dayi_services.reader.sections import passages_under

# The cross-encoder reads at most this many, and none with less than this share of the best one's chance.
_RERANKED, _RIVAL = 3, 0.15
_RERANKED_FOREIGN = 8  # With no words in common to go by, retrieval is less sure.
_HOPELESS, _UNLIKELY, _LIKELY = 0.05, 0.15, 0.6  # confidences
_SURE_LOG_ODDS = 1  # of a span
# The cosine plus BM25 from which a passage is on the subject, and what is added to that when it has no rivals.
_ON_SUBJECT, _UNRIVALLED = 0.325, 0.3
# The models take a kettle's warranty for a teapot's. Of the answers that this holds back, about a fifth were right.
_ANOTHER_THING = 0.25
_LONGEST_READ = 1_500  # characters of a passage, which is more than the cross-encoder keeps


class Models(NamedTuple):
    """Each gives the model for the question and a passage's text, or None if none is loaded that reads both."""

    reranker: Callable[[str], Reranker | None]
    reader: Callable[[str], Reader | None]


class Search:
    def __init__(self, query: Query, candidates: list[Candidate], rankers: Rankers) -> None:
        self.query, self._rankers, self.ranker = query, rankers, rankers.retrieved
        self.span: Answer | None = None  # within the best candidate's passage
        self.row: Row | None = None
        self._sort(candidates, self.ranker.shares([one.features for one in candidates]))

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    def confidences(self) -> tuple[float, float]:
        """That the best section answers, and that one of the best three does."""
        best, any = self.ranker.confidences(self.features())
        if (
            best > _ANOTHER_THING
            and not self.best.is_foreign
            and is_about_another_thing(self.query, self.best.document)
        ):
            return _ANOTHER_THING, _ANOTHER_THING
        return best, max(best, any)

    def features(self) -> Features:
        """The calibrator's, which are the best candidate's and how far it leads."""
        best, shares = self.best, list(zip(self.candidates, self.shares.tolist(), strict=True))
        article = sum(share for one, share in shares if one.document is best.document)
        section = sum(
            share
            for one, share in shares
            if one.document is best.document and one.passage.heading == best.passage.heading
        )
        nearness = best.features["passage_cosine"] + best.features["passage_bm25"]
        return best.features | {
            # In a bot of a few pages, even a section on another subject has no rivals.
            "article_share": article * min(max(nearness / (_ON_SUBJECT + _UNRIVALLED / len(shares)), 0), 1),
            "log_section_share": math.log(section / article),
            "log_terms": math.log1p(len(self.query.terms)),
            "span_log_odds": max(0, _log_odds(self.span)),
            "bias": 1,
        }

    def refine(self, models: Models) -> None:
        """The dearer models run only where they could change the reply."""
        best, any = self.confidences()
        if any >= _HOPELESS:
            is_open = best < _LIKELY and (best >= _UNLIKELY or self.query.is_fact)
            # A long message would crowd the passage out of what the cross-encoder reads.
            if (is_open or self.best.is_foreign) and not self.query.is_long:
                self.rerank(models)
            self.read(models)

    def _shortlist(self) -> list[Candidate]:
        if self.best.is_foreign:
            return self.candidates[:_RERANKED_FOREIGN]
        return self.candidates[: np.count_nonzero(self.shares[:_RERANKED] >= _RIVAL * self.shares[0])]

    def rerank(self, models: Models) -> None:
        """The shortlist's chances are shared out anew."""
        shortlist = self._shortlist()
        rerankers = [models.reranker(one.passage.text) for one in shortlist]
        if not all(rerankers):
            return
        for one, reranker in zip(shortlist, filter(None, rerankers), strict=True):
            [logit] = reranker.scores(self.query.typed, [f"{one.passage.heading}: {one.passage.text[:_LONGEST_READ]}"])
            one.features |= {"cross_encoder": logit / 10, "foreign_cross_encoder": one.is_foreign * logit / 10}
        self.ranker, count = self._rankers.reranked, len(shortlist)
        shares = self.shares[:count].sum() * self.ranker.shares([one.features for one in shortlist])
        self._sort(self.candidates, np.r_[shares, self.shares[count:]])

    def read(self, models: Models) -> None:
        best, query = self.best, self.query
        if query.is_how_to or best.is_foreign:
            return
        if best.passage.cells():
            section = passages_under(best.document, best.passage, len(best.passage.message.section))
            if row := named_row([one for one in section if one.heading == best.passage.heading], query.text):
                self.row, best.passage = row, row.passage
        if self.row and self.row.asked:
            self.span = Answer(*self.row.asked, 1)
        elif query.is_fact:
            self.span = self._span_in(best.passage, models)
            if not self.row and _log_odds(self.span) < _SURE_LOG_ODDS:
                self._read_rivals(models)

    def _read_rivals(self, models: Models) -> None:
        """The best passage has no sure answer, so those close behind it are read too, and their spans count."""
        spans = [self.span, *(self._span_in(one.passage, models) for one in self._shortlist()[1:])]
        shares = self.shares.copy()
        weights = shares[: len(spans)] * np.exp(list(map(_log_odds, spans)))
        shares[: len(spans)] = shares[: len(spans)].sum() * weights / weights.sum()
        self.span = spans[int(weights.argmax())]
        self._sort(self.candidates, shares)

    def _span_in(self, passage: Passage, models: Models) -> Answer | None:
        if not (reader := models.reader(passage.text)):
            return None
        typed, lead, quotable = self.query.typed, f"{passage.heading}\n", passage.own()
        if self.row:
            quotable[: self.row.start] = quotable[self.row.end :] = False
        allowed = np.r_[np.zeros(len(lead), np.bool_), quotable]
        answers = reader.read(typed, lead + without_other_codes(typed, passage.text), allowed)
        return next((Answer(start - len(lead), end - len(lead), sure) for start, end, sure in answers), None)

    def _sort(self, candidates: list[Candidate], shares: Floats) -> None:
        order = np.argsort(-shares, kind="stable")
        self.candidates: list[Candidate] = [candidates[place] for place in order.tolist()]
        self.shares: Floats = shares[order]


def _log_odds(span: Answer | None) -> float:
    chance = min(max(span.confidence if span else 0, 0.05), 0.99)
    return math.log(chance / (1 - chance))
