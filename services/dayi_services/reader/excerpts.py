"""Shows a quote in its surroundings."""

import re

from dayi.v1.reader_pb2 import Excerpt, ShowQuoteRequest, ShowQuoteResponse, Span
from dayi_models.text.sentences import sentences
from dayi_runtime.errors import not_found
from dayi_services.reader.view import ReaderView

_MARGIN = 400  # characters on either side, for a text that has no full stops
_NEIGHBOURS = 2
_STEPS = re.compile(r"(?m)(?:^.*[:：]\n)?(?:^ *\d+[.)、] ?\D.*\n?(?:^ +- .*\n?)*){2,}")
_INTRODUCED_LIST = re.compile(r"(?m)^.*[:：]\n(?:^ *- .*\n?)+")


def in_sentence(text: str, start: int, end: int) -> Excerpt:
    """One step or item could mislead, so a quote in a list comes with the list and the sentence that introduces it."""
    for found in (*_STEPS.finditer(text), *_INTRODUCED_LIST.finditer(text)):
        lead = found.start() + len(found[0].partition("\n")[0])
        opening = max(start for start, _ in sentences(text[:lead])) if text[lead - 1] in ":：" else found.start()
        if opening < end and start < found.end():
            return _excerpt(text, min(opening, start), start, end, max(found.end(), end))
    touched = [bounds for bounds in sentences(text) if bounds[0] < end and start < bounds[1]]
    first, last = max(touched[0][0], start - _MARGIN), min(touched[-1][1], end + _MARGIN)
    return _excerpt(text, first, start, end, last)


def sentences_of(text: str, span: Span) -> Span:
    origin = max(0, span.start - _MARGIN)
    near = [(origin + start, origin + end) for start, end in sentences(text[origin : span.end + _MARGIN])]
    bounds = [
        span.start,
        span.end,
        *(edge for one in near if one[0] < span.end and span.start < one[1] for edge in one),
    ]
    start, end = min(bounds), max(bounds)
    return Span(text=text[start:end], start=start, end=end, confidence=span.confidence)


def show_quote(view: ReaderView, request: ShowQuoteRequest) -> ShowQuoteResponse:
    document = view.documents.get(request.document_id)
    if document and document.message.internal and not request.internal:
        document = None
    passages = document.passages if document and document.message.etag == request.etag else []
    place = next((place for place, passage in enumerate(passages) if passage.holds(request.start)), None)
    if document is None or place is None or not passages[place].holds(request.end - 1) or request.end <= request.start:
        raise not_found("This source has changed since the answer was given. Please ask again.")
    passage = passages[place]
    before, after = (
        [other.text for other in side if other.message.section == passage.message.section]
        for side in (passages[max(0, place - _NEIGHBOURS) : place], passages[place + 1 : place + 1 + _NEIGHBOURS])
    )
    start, end = passage.in_passage(request.start, request.end)
    context = Excerpt(
        before="\n".join([*before, passage.text[:start]]),
        marked=passage.text[start:end],
        after="\n".join([passage.text[end:], *after]),
    )
    return ShowQuoteResponse(context=context, place=document.place(passage))


def _excerpt(text: str, first: int, start: int, end: int, last: int) -> Excerpt:
    return Excerpt(before=text[first:start].lstrip(), marked=text[start:end], after=text[end:last].rstrip())
