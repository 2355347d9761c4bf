"""The pages that a source links to when it has no address of its own."""

import asyncio
from html import escape
from pathlib import Path
from string import Template

import msgspec
from aiohttp import web
from grpc.aio import AioRpcError

from dayi.v1.knowledge_pb2 import GetThreadRequest
from dayi.v1.reader_pb2 import ShowQuoteRequest
from dayi_gateway.access import Caller
from dayi_gateway.endpoints import Count, endpoint
from dayi_gateway.rendering import render_section
from dayi_gateway.responses import PAGE_HEADERS, describe
from dayi_gateway.summaries import signature
from dayi_runtime.apis import KnowledgeApi, ReaderApi
from dayi_runtime.language import script
from dayi_runtime.masking import masked

_PAGE = Template((Path(__file__).parent / "web" / "quote.html").read_text("utf-8"))
_PAGE_NUMBER = {"en": "page {}", "zh": "第{}页"}
_GONE = "This source has changed since the answer was given. Please ask again."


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
        """Show a quote in its document. A source links here when its document has no address of its own."""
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
            return _error_page(describe(error)[0], error.details() or "")
        place, quote, language = shown.place, shown.context, script(shown.markdown)
        where = [" > ".join(place.section), _PAGE_NUMBER[language].format(place.page) if place.page else ""]
        quote.marked = quote.marked.partition("\n")[0]  # A passage is marked by its first line.
        html = await asyncio.to_thread(render_section, shown.markdown, quote)
        return _page(200, language, place.title, " · ".join(filter(None, where)), html)


class _Sentence(msgspec.Struct):
    thread: str = ""
    etag: str = ""
    index: int = 0
    start: int = 0
    end: int = 0


class PostPage:
    def __init__(self, knowledge: KnowledgeApi) -> None:
        self._knowledge = knowledge

    @endpoint("GET", "/v1/bots/{bot}/post", "chat", gives="text/html")
    async def serve(self, caller: Caller, bot: str, query: _Sentence) -> web.Response:
        """Show a sentence in its answer. A source links here when neither that nor its thread has an address."""
        try:
            thread = (await self._knowledge.GetThread(GetThreadRequest(bot=bot, id=query.thread))).thread
        except AioRpcError:
            return _error_page(404, _GONE)
        index, start, end = query.index, query.start, query.end
        is_there = thread.etag == query.etag and 0 <= index < len(thread.answers) and 0 <= start < end
        if not is_there or (thread.internal and not caller.internal):
            return _error_page(404, _GONE)
        answer = thread.answers[index]
        text = masked(answer.text)
        html = (
            f'<p class="excerpt">{escape(text[:start])}<mark>{escape(text[start:end])}</mark>{escape(text[end:])}</p>'
        )
        signed = signature(masked(answer.author_name or answer.author), answer.date)
        return _page(200, script(text), masked(thread.question), signed, html)


def _error_page(status: int, message: str) -> web.Response:
    return _page(status, "en", "Dayi", "", f"<p>{escape(message)}</p>")


def _page(status: int, language: str, title: str, where: str, body: str) -> web.Response:
    body = body.replace("<mark>", '<mark id="quote">')
    html = _PAGE.substitute(language=language, title=escape(title), where=escape(where), body=body)
    return web.Response(text=html, status=status, content_type="text/html", headers=PAGE_HEADERS)
