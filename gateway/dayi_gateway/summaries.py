"""How a community's summary is shown: in a reply, and as sources."""

from html import escape
from itertools import groupby
from urllib.parse import quote, urlencode

from dayi.v1.summarizer_pb2 import Origin, SummarizeThreadResponse, SummarySentence
from dayi_gateway.messages import Source
from dayi_runtime.language import Language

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
        signed = escape(signature(own[0].author or _UNSIGNED[language], own[0].date))
        html.append(f'<blockquote>{words}<footer><a href="{escape(own[0].url)}">{signed}</a></footer></blockquote>')
    return "".join(html)


def _sentence_html(source: Source) -> str:
    lead, fence, code = source.quote.partition("```")
    if fence and "\n" in code:
        return f"{escape(lead)}<pre>{escape(code.partition(chr(10))[2].removesuffix(fence))}</pre>"
    return f'<p class="excerpt">{escape(source.quote)}</p>' if "\n" in source.quote else escape(source.quote)


def signature(author: str, date: str) -> str:
    return " · ".join(filter(None, [author, date.partition("T")[0]]))
