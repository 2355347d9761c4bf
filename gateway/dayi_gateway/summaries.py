"""How a community's summary is shown: in a reply, as sources, and as a page for each answer."""

from html import escape
from itertools import groupby
from urllib.parse import quote, urlencode

import msgspec
from aiohttp import web
from grpc.aio import AioRpcError

from dayi.v1.knowledge_pb2 import GetThreadRequest
from dayi.v1.reader_pb2 import Excerpt
from dayi.v1.summarizer_pb2 import Origin, SummarizeThreadResponse, SummarySentence
from dayi_gateway import quotes
from dayi_gateway.access import Caller
from dayi_gateway.endpoints import endpoint
from dayi_gateway.messages import Source
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.language import Language
from dayi_runtime.masking import masked

_LEAD = {"en": "From the community, on “{}”:", "zh": "以下回答来自社区，原问题是“{}”："}
_UNSIGNED = {"en": "A member", "zh": "社区用户"}


def text_of(thread: SummarizeThreadResponse, language: Language) -> str:
    return f"{_LEAD[language].format(thread.question)}\n\n{thread.summary.text}"


def sources_of(bot: str, thread: SummarizeThreadResponse) -> list[Source]:
    def source(sentence: SummarySentence, origin: Origin) -> Source:
        place = {
            "thread": thread.thread_id,
            "etag": thread.etag,
            "index": origin.index,
            "start": sentence.start,
            "end": sentence.end,
        }
        link = origin.url or f"/v1/bots/{quote(bot)}/post?{urlencode(place)}#quote"
        said = sentence.text, sentence.start, sentence.end
        return Source(
            origin.answer_id,
            thread.question,
            link,
            *said,
            thread=thread.thread_id,
            author=origin.author,
            date=origin.date,
        )

    return [source(sentence, thread.origins[sentence.answer]) for sentence in thread.summary.sentences]


def html_of(thread: SummarizeThreadResponse, sources: list[Source], language: Language) -> str:
    """Each answer's words are signed. They are text, whatever they look like."""
    html = [f'<p class="lead">{escape(_LEAD[language].format(thread.question))}</p>']
    for _, group in groupby(zip(thread.summary.sentences, sources, strict=True), lambda pair: pair[0].answer):
        own = [source for _, source in group]
        words = " ".join(map(_sentence_html, own))
        signature = escape(_signature(own[0].author or _UNSIGNED[language], own[0].date))
        html.append(f'<blockquote>{words}<footer><a href="{escape(own[0].url)}">{signature}</a></footer></blockquote>')
    return "".join(html)


def _sentence_html(source: Source) -> str:
    lead, fence, code = source.quote.partition("```")
    if fence and "\n" in code:
        return f"{escape(lead)}<pre>{escape(code.partition(chr(10))[2].removesuffix(fence))}</pre>"
    return f'<p class="excerpt">{escape(source.quote)}</p>' if "\n" in source.quote else escape(source.quote)


def _signature(author: str, date: str) -> str:
    return " · ".join(filter(None, [author, date.partition("T")[0]]))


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
            return quotes.gone_page()
        index, start, end = query.index, query.start, query.end
        is_there = thread.etag == query.etag and 0 <= index < len(thread.answers) and 0 <= start < end
        if not is_there or (thread.internal and not caller.internal):
            return quotes.gone_page()
        answer = thread.answers[index]
        text = masked(answer.text)
        excerpt = Excerpt(before=text[:start], marked=text[start:end], after=text[end:])
        return quotes.page(
            masked(thread.question), _signature(masked(answer.author_name or answer.author), answer.date), excerpt
        )
