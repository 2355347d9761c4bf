"""How a quote from a document is shown: in a reply, as a link, and on a page of its own."""

from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote, urldefrag, urlencode

import msgspec
from aiohttp import web
from grpc.aio import AioRpcError

from dayi.v1.reader_pb2 import Excerpt, Finding, Place, ShowQuoteRequest
from dayi_gateway.access import Caller
from dayi_gateway.endpoints import Count, endpoint
from dayi_gateway.messages import Source
from dayi_gateway.responses import PAGE_HEADERS, describe
from dayi_runtime.apis import ReaderApi
from dayi_runtime.language import script

_PAGE = Template((Path(__file__).parent / "web" / "quote.html").read_text("utf-8"))
_PAGE_NUMBER = {"en": "page {}", "zh": "第{}页"}


def source_of(bot: str, finding: Finding) -> Source:
    place, span = finding.place, finding.quote
    link = _own_link(finding) if place.url else _page_link(bot, finding)
    return Source(place.document_id, place.title, link, span.text, span.start, span.end, _section(place), place.page)


def marked(excerpt: Excerpt) -> str:
    """As HTML. A document's words are text, whatever they look like."""
    html = f"{escape(excerpt.before)}<mark>{escape(excerpt.marked)}</mark>{escape(excerpt.after)}"
    return f'<p class="excerpt">{html}</p>'


class _Place(msgspec.Struct):
    document: str = ""
    etag: str = ""
    start: Count = 0
    end: Count = 0


class QuotePage:
    def __init__(self, reader: ReaderApi) -> None:
        self._reader = reader

    @endpoint("GET", "/v1/bots/{bot}/quote", "chat", gives="text/html")
    async def serve(self, caller: Caller, bot: str, query: _Place) -> web.Response:
        """Show a quote in its section. A source links here when its document has no address of its own."""
        asked = ShowQuoteRequest(
            bot=bot,
            document_id=query.document,
            etag=query.etag,
            start=query.start,
            end=query.end,
            internal=caller.internal,
        )
        try:
            shown = await self._reader.ShowQuote(asked)
        except AioRpcError as error:
            return _page(describe(error)[0], "en", "Dayi", "", f"<p>{escape(error.details() or '')}</p>")
        place = shown.place
        where = [_section(place), _PAGE_NUMBER[_language(shown.context)].format(place.page) if place.page else ""]
        return page(place.title, " · ".join(filter(None, where)), shown.context)


def page(title: str, where: str, excerpt: Excerpt) -> web.Response:
    return _page(200, _language(excerpt), title, where, marked(excerpt).replace("<mark>", '<mark id="quote">'))


def gone_page() -> web.Response:
    return _page(404, "en", "Dayi", "", "<p>This source has changed since the answer was given. Please ask again.</p>")


def _page(status: int, language: str, title: str, where: str, body: str) -> web.Response:
    html = _PAGE.substitute(language=language, title=escape(title), where=escape(where), body=body)
    return web.Response(text=html, status=status, content_type="text/html", headers=PAGE_HEADERS)


def _language(excerpt: Excerpt) -> str:
    return script(excerpt.before + excerpt.marked + excerpt.after)


def _section(place: Place) -> str:
    return " > ".join(place.section)


def _own_link(finding: Finding) -> str:
    """With a text fragment, which browsers scroll to and mark. Its syntax reserves the hyphen."""
    place = finding.place
    if place.page and place.url.lower().endswith(".pdf"):
        return f"{place.url}#page={place.page}"
    address, fragment = urldefrag(place.url)
    words = quote(finding.sentence.marked.partition("\n")[0], safe="").replace("-", "%2D")
    return f"{address}#{quote(place.anchor) or fragment}:~:text={words}"


def _page_link(bot: str, finding: Finding) -> str:
    place, span = finding.place, finding.quote
    arguments = urlencode({"document": place.document_id, "etag": place.etag, "start": span.start, "end": span.end})
    return f"/v1/bots/{quote(bot)}/quote?{arguments}#quote"
