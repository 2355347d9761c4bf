"""Turns what the services found into an answer, a "did you mean", or a refusal."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from dayi.v1 import experts_pb2, question_pb2
from dayi.v1.reader_pb2 import Finding
from dayi_gateway import quotes, summaries
from dayi_gateway.bots import Bot
from dayi_gateway.messages import Ask, Candidate, Expert, FollowUp, Kind, Reply, Source
from dayi_gateway.stages import Summarized
from dayi_runtime.language import Language
from dayi_runtime.masking import masked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SUGGESTIONS = 3
_WORTH_SUGGESTING = 0.5  # the suggestions' joint confidence, as a share of the threshold
_RIVAL = 0.2  # a suggestion's confidence, as a share of the best one's

_CLARIFY = {"en": "I'm not sure I understood. Did you mean:", "zh": "我不太确定您的意思。您是想问："}
_NO_ANSWER = {
    "en": "Sorry, I don't know the answer to that. You could try asking in other words.",
    "zh": "抱歉，我不知道这个问题的答案。您可以换个说法再试试。",
}
_OUT_OF_ORDER = {
    "en": "Sorry, I can't look that up just now. Please try again in a moment.",
    "zh": "抱歉，暂时无法查询。请稍后再试。",
}
_REFUSED = {"en": "Sorry, that is not something I can help with.", "zh": "抱歉，这个问题我无法提供帮助。"}
_NOBODY = {
    "en": "Sorry, I can't put you through to a person from here. Ask me your question, and I'll look for the answer.",
    "zh": "抱歉，这里无法转接人工客服。您可以直接提问，我会为您查找答案。",
}
_HANDED_OVER = {"en": "I've passed this conversation to our team.", "zh": "我已将对话转给人工客服。"}
_UNKNOWN = {"en": "Sorry, I don't know the answer to that. ", "zh": "抱歉，我不知道这个问题的答案。"}


def compose(
    bot: Bot, ask: Ask, ranked: Sequence[question_pb2.Candidate], language: Language, threshold: float, internal: bool
) -> Reply:
    candidates = shown(bot, ranked, language, internal)
    confidence = candidates[0].confidence if candidates else 0.0
    reply = Reply(
        ref=ask.ref,
        kind="no_answer",
        text=_NO_ANSWER[language],
        confidence=confidence,
        candidates=candidates,
        language=language,
    )
    if confidence >= threshold:
        entry = bot.entries[candidates[0].id]
        reply.kind, reply.text = "faq", entry.answers.get(language, entry.answer)
        reply.sources = [Source(entry.id, candidates[0].question)]
        reply.follow_ups = bot.follow_ups(entry, language, internal)
    else:
        plausible = [other for other in candidates[:_SUGGESTIONS] if other.confidence >= _RIVAL * confidence]
        if sum(other.confidence for other in plausible) >= _WORTH_SUGGESTING * threshold:
            reply.kind, reply.text = "clarify", _CLARIFY[language]
            reply.follow_ups = [FollowUp(other.id, other.question) for other in plausible]
    if ask.html:
        reply.html = _render(reply.text)
    return reply


def shown(bot: Bot, ranked: Sequence[question_pb2.Candidate], language: Language, internal: bool) -> list[Candidate]:
    return [
        Candidate(id, bot.title(id, language), round(candidate.confidence, 4))
        for candidate in ranked
        if bot.has(id := candidate.entry_id, internal)
    ]


# Each of these turns the entries' reply into another kind. Its candidates stay.


def from_document(reply: Reply, bot: str, ask: Ask, finding: Finding) -> Reply:
    text = finding.sentence.before + finding.quote.text + finding.sentence.after
    html = quotes.marked(finding.sentence) if ask.html else UNSET
    return _instead(reply, "document", finding.quote.confidence, text, html, [quotes.source_of(bot, finding)])


def from_community(reply: Reply, bot: str, ask: Ask, summarized: Summarized) -> Reply:
    thread, confidence = summarized
    sources = summaries.sources_of(bot, thread)
    html = summaries.html_of(thread, sources, reply.language) if ask.html else UNSET
    return _instead(reply, "community", confidence, summaries.text_of(thread, reply.language), html, sources)


def social(reply: Reply, ask: Ask, text: str) -> Reply:
    return _instead(reply, "social", 1, text, _render(text) if ask.html else UNSET, [])


def degraded(reply: Reply, ask: Ask) -> Reply:
    """The answer may exist, in a service that is down."""
    if reply.kind == "no_answer" and not reply.reason:
        reply = _reworded(reply, ask, _OUT_OF_ORDER[reply.language])
    return replace(reply, degraded=True)


def unanswered(reply: Reply) -> str:
    """For a client that cannot show suggestions."""
    return reply.text if reply.kind == "no_answer" else _NO_ANSWER[reply.language]


def refused(reply: Reply, ask: Ask) -> Reply:
    return replace(_reworded(reply, ask, _REFUSED[reply.language]), kind="no_answer", follow_ups=[], reason="refused")


def for_a_person(reply: Reply, ask: Ask) -> Reply:
    """It promises nobody, until `handed_over`."""
    return replace(_reworded(reply, ask, _NOBODY[reply.language]), kind="no_answer", follow_ups=[], reason="person")


def handed_over(reply: Reply, ask: Ask) -> Reply:
    text = _HANDED_OVER[reply.language]
    if reply.reason == "person":
        return replace(_reworded(reply, ask, text), kind="handover", confidence=1, handed_over=True)
    return replace(_reworded(reply, ask, _UNKNOWN[reply.language] + text), handed_over=True)


def _reworded(reply: Reply, ask: Ask, text: str) -> Reply:
    return replace(reply, text=text, html=_render(text) if ask.html else UNSET)


def with_experts(reply: Reply, experts: Sequence[experts_pb2.Expert]) -> Reply:
    """An author's id may be their e-mail address."""
    return replace(reply, experts=[Expert(masked(one.id), masked(one.name), round(one.score, 4)) for one in experts])


def _instead(
    reply: Reply, kind: Kind, confidence: float, text: str, html: str | UnsetType, sources: list[Source]
) -> Reply:
    return replace(
        reply, kind=kind, confidence=round(confidence, 4), text=text, html=html, sources=sources, follow_ups=[]
    )


@lru_cache(maxsize=1024)
def _render(markdown: str) -> str:
    return str(_renderer().render(markdown))


@cache
def _renderer() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # This preset escapes HTML and refuses script links.
    return MarkdownIt("js-default", {"breaks": True})
