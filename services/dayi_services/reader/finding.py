"""Answers a question from a bot's documents, with whole sections."""

import re
from collections.abc import Iterator
from operator import itemgetter

from more_itertools import map_reduce

from dayi.v1.question_pb2 import Question
from dayi.v1.reader_pb2 import Finding, Span
from dayi_models.arrays import Floats
from dayi_models.retrieval.query import Query
from dayi_models.retrieval.ranking import RANKERS
from dayi_models.retrieval.terms import term_set
from dayi_services.reader.candidates import Candidate, candidates_for
from dayi_services.reader.excerpts import excerpt
from dayi_services.reader.passages import Document, Passage
from dayi_services.reader.search import Models, Search
from dayi_services.reader.sections import Shown, passages_under, shared_headings, show
from dayi_services.reader.view import ReaderView

_FINDINGS = 3
_LITTLE = 0.3  # a confidence
_SAME_ARTICLE = 0.3  # A second section of the best article is worth less as a suggestion, since that links to it.
_CLOSE = 0.25  # of the best candidate's share
_LEAST_SPAN, _SURE_SPAN = 0.2, 0.6
_MOST_CHARACTERS = 2_750  # A reply has at most 3,000, with its link to the rest.
_AROUND_A_FACT = 800
_STEP = re.compile(r"step ?\d|步骤 ?[\d一二三四五六七八九十]|第.{1,2}步", re.IGNORECASE)
_NUMBERED = re.compile(r"\d{1,2}[.．)）、 ]|[一二三四五六七八九十]、")


def find(view: ReaderView, question: Question, query: Query, vector: Floats | None, models: Models) -> list[Finding]:
    """Best first. Pages in the other language are searched only when the question's own have little."""
    searches: list[Search] = []
    for is_latin in (query.is_latin, not query.is_latin) if len(query.terms) else ():
        candidates = candidates_for(view, query, vector, view.allowed(question, is_latin))
        # A keyword that the segmenter does not know counts when a document has all of it.
        if not candidates or (query.text.is_empty_talk and candidates[0].features["article_coverage"] < 0.99):
            continue
        # A few pages in another language have no rivals among themselves, so they must beat the question's own.
        if all(_nearest(candidates) > _nearest(search.candidates) for search in searches):
            searches.append(search := Search(query, candidates, RANKERS))
            search.refine(models)
            if search.confidences()[1] >= _LITTLE:
                break
    return list(findings_of(max(searches, key=Search.confidences))) if searches else []


def _nearest(candidates: list[Candidate]) -> float:
    return max(one.features["passage_cosine"] for one in candidates)


def findings_of(search: Search) -> Iterator[Finding]:
    """Candidates that would get the same reply count as one."""
    scopes = [(one, _depth(one.document, one.passage, search.query)) for one in search.candidates]
    scopes = _widened(scopes, search.shares.tolist())
    names = [(one.document.message.id, *one.passage.message.section[:depth]) for one, depth in scopes]
    shares = map_reduce(zip(names, search.shares.tolist(), strict=True), itemgetter(0), itemgetter(1), sum)
    best, *others = shares
    others.sort(key=lambda name: -shares[name] * (_SAME_ARTICLE if name[0] == best[0] else 1))
    others, (confidence, any) = others[: _FINDINGS - 1], search.confidences()
    yield _read_finding(search, scopes[0][1], confidence)
    for name in others:
        one, depth = scopes[names.index(name)]
        own = (any - confidence) * shares[name] / (sum(shares[other] for other in others) or 1)
        yield _finding(one.document, one.passage, depth, min(own, confidence), one.passage.bounds)


def _widened(scopes: list[tuple[Candidate, int]], shares: list[float]) -> list[tuple[Candidate, int]]:
    """When sections of one article are close rivals, the reply is the part that holds them all, if it fits."""
    best, depth = scopes[0]
    for (rival, _), share in zip(scopes, shares, strict=True):
        if rival.document is best.document and share >= _CLOSE * shares[0]:
            shared = shared_headings(best.passage.message.section, rival.passage.message.section)
            if (
                shared < depth
                and not show(best.document, best.passage, shared, _MOST_CHARACTERS, _MOST_CHARACTERS).is_partial
            ):
                depth = shared
    if depth == scopes[0][1]:
        return scopes
    inside = passages_under(best.document, best.passage, depth)
    return [(one, depth if one.passage in inside else own) for one, own in scopes]


def reply_to(query: Query, candidate: Candidate) -> Finding:
    document, passage = candidate.document, candidate.passage
    return _finding(document, passage, _depth(document, passage, query), 0, passage.bounds)


def picked(view: ReaderView, id: str, internal: bool) -> list[Finding]:
    """Empty once its passage has changed."""
    name, _, depth = id.partition("-")
    document, passage = view.by_finding_id.get(name, (None, None))
    if not document or not passage or (document.message.internal and not internal):
        return []
    depths = range(len(passage.message.section) + 1)
    return [_finding(document, passage, one, 1, passage.bounds) for one in depths if str(one) == depth]


def _depth(document: Document, passage: Passage, query: Query) -> int:
    """How many of the passage's headings the reply stays under.

    It leaves one that is a step of a longer task, or that says nothing of the question when those above it do.
    """
    names = [document.message.title, *passage.message.section]
    shared = [query.term_set & term_set(name) for name in names]
    for depth in range(len(names) - 1, 0, -1):
        above = frozenset().union(*shared[:depth])
        is_step = _STEP.match(names[depth]) or (query.is_how_to and _NUMBERED.match(names[depth]))
        if not is_step and (not above or shared[depth] - above or not _opens_with(document, passage, depth - 1)):
            return depth
    return 0


def _opens_with(document: Document, passage: Passage, depth: int) -> bool:
    """Whether a reply from the top of this part would reach the passage with room to spare."""
    passages = passages_under(document, passage, depth)
    return sum(len(one.text) for one in passages[: passages.index(passage) + 1]) <= _MOST_CHARACTERS // 2


def _read_finding(search: Search, depth: int, confidence: float) -> Finding:
    document, passage, span, row = search.best.document, search.best.passage, search.span, search.row
    span = span if span and span.confidence >= _LEAST_SPAN else None
    shown = None
    if row:  # The rows around it hold figures that are easily taken for its own.
        shown = Shown(passage.text[row.start : row.end][:_MOST_CHARACTERS], False)
    elif span and span.confidence >= _SURE_SPAN:
        shown = Shown(
            show(document, passage, len(passage.message.section), _AROUND_A_FACT, _MOST_CHARACTERS).markdown, False
        )
    bounds = span[:2] if span else passage.own_part(row.start, row.end) if row else passage.bounds
    finding = _finding(document, passage, depth, confidence, bounds, shown)
    if span:
        finding.sentence.CopyFrom(excerpt(passage.text, *passage.in_passage(finding.quote.start, finding.quote.end)))
    return finding


def _finding(
    document: Document,
    passage: Passage,
    depth: int,
    confidence: float,
    bounds: tuple[int, int],
    shown: Shown | None = None,
) -> Finding:
    start, end = passage.in_document(*document.visible_part(passage, *bounds))
    place = document.place(passage)
    if not shown:
        shown = show(document, passage, depth, _MOST_CHARACTERS, _MOST_CHARACTERS)
        del place.section[depth:]
    return Finding(
        id=f"{document.finding_id(passage)}-{depth}",
        quote=Span(text=document.text[start:end], start=start, end=end, confidence=confidence),
        place=place,
        markdown=shown.markdown,
        is_partial=shown.is_partial,
    )
