"""The sections that come nearest to a question, each by its best passage, with the ranker's features."""

from dataclasses import dataclass

import numpy as np

from dayi_models.arrays import Floats, Ints
from dayi_models.retrieval.query import Query
from dayi_models.retrieval.ranking import RANKERS, Features
from dayi_models.retrieval.terms import term_set
from dayi_models.text.codes import has_only_others
from dayi_services.reader.passages import Document, Passage
from dayi_services.reader.view import ReaderView

_CANDIDATES = 12
_PASSAGES = 200  # among which they are looked for
_NAMED = 0.3  # the share of a title that names its subject
_KNOWN = 0.7  # A Chinese word is several terms, and others may have some of its characters.
_OF_ONE_SECTION, _OF_ONE_ARTICLE = 2, 5


@dataclass
class Candidate:
    document: Document
    passage: Passage
    features: Features

    @property
    def is_foreign(self) -> bool:
        return bool(self.features["foreign"])


def candidates_for(view: ReaderView, query: Query, vector: Floats | None, allowed: Ints) -> list[Candidate]:
    if not len(allowed):
        return []
    columns = view.index.features(query.terms, vector)
    # A passage in the other language shares no words with the question, so its cosine has to count for more.
    columns["foreign"] = (view.is_latin != query.is_latin).astype(np.float32)
    columns["foreign_cosine"] = columns["foreign"] * columns["passage_cosine"]
    scores = sum(RANKERS.retrieved.ranker.get(name, 0) * column[allowed] for name, column in columns.items())

    found: list[Candidate] = []
    for place in allowed[np.argsort(-np.asarray(scores), kind="stable")[:_PASSAGES]].tolist():
        document, passage = view.passages[place]
        siblings = [one.passage.heading for one in found if one.document is document]
        if len(siblings) < _OF_ONE_ARTICLE and siblings.count(passage.heading) < _OF_ONE_SECTION:
            features = {name: float(column[place]) for name, column in columns.items()}
            found.append(Candidate(document, passage, features | _closer_look(query, document, passage)))
            if len(found) == _CANDIDATES:
                break
    return found


def _closer_look(query: Query, document: Document, passage: Passage) -> Features:
    name = term_set([document.message.title, *passage.message.section][-1])
    return {
        "heading_overlap": _share(name, query.term_set) * _share(query.term_set, name),
        "steps": query.is_how_to and passage.has_steps,
        "other_code": has_only_others(query.codes, document.codes) if query.codes else 0,
    }


def is_about_another_thing(query: Query, document: Document) -> bool:
    """The question names a thing that the document never does, and not the one in the document's title."""
    title = term_set(document.message.title)
    if not query.subjects or _share(title, query.term_set) >= _NAMED:
        return False
    # A title that the text never uses is only a file's name, and names no subject.
    has_subject = np.isin(list(title), document.terms).any()
    return bool(has_subject) and any(
        np.isin(list(terms - title), document.terms).mean() < _KNOWN for terms in query.subjects if terms - title
    )


def _share(terms: frozenset[int], among: frozenset[int]) -> float:
    return len(terms & among) / (len(terms) or 1)
