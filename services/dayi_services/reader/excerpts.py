"""Shows a quote in its surroundings."""

from dayi.v1.reader_pb2 import Excerpt, ShowQuoteRequest, ShowQuoteResponse, Span
from dayi_models.text.sentences import sentences
from dayi_runtime.errors import not_found
from dayi_services.reader.sections import show
from dayi_services.reader.view import ReaderView

_MARGIN = 400  # characters on either side, for a text that has no full stops
_PAGE_CHARACTERS = 50_000


def excerpt(text: str, start: int, end: int) -> Excerpt:
    return Excerpt(before=text[:start], marked=text[start:end], after=text[end:])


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
    return ShowQuoteResponse(
        context=excerpt(passage.text, *passage.in_passage(request.start, request.end)),
        place=document.place(passage),
        markdown=show(document, passage, 0, _PAGE_CHARACTERS, _PAGE_CHARACTERS).markdown,
    )
