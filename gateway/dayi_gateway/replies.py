"""Builds the reply that a decision calls for."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from dayi.v1 import question_pb2
from dayi_gateway import quotes, small_talk, summaries
from dayi_gateway.bots import Bot
from dayi_gateway.decision import Candidate, Decision
from dayi_gateway.messages import Ask, Expert, FollowUp, Kind, RankedEntry, Reason, Reply, Source
from dayi_gateway.rendering import render
from dayi_gateway.stages import Inquiry
from dayi_runtime.language import Language
from dayi_runtime.masking import masked

_MAY_HELP = {
    "en": "I'm not sure which answers your question. These may help:",
    "zh": "我不太确定答案在哪里。这些内容也许有帮助：",
}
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


class _Content(NamedTuple):
    kind: Kind
    text: str
    confidence: float
    sources: Sequence[Source] = ()
    follow_ups: Sequence[FollowUp] = ()
    reason: Reason = ""
    html: str = ""  # Left empty, it is the text rendered.


def build(decision: Decision, found: Inquiry, bot: Bot, ask: Ask, language: Language, is_degraded: bool) -> Reply:
    entries = shown(bot, found.ranked, language, found.question.internal)
    best = decision.chosen or entries
    confidence = round(best[0].confidence, 4) if best else 0.0
    match decision.outcome:
        case "answer":
            content = _answer(decision.chosen[0], found, bot, ask, language)
        case "suggest":
            lead = _CLARIFY if all(one.kind == "entry" for one in decision.chosen) else _MAY_HELP
            links = [FollowUp(one.id, _title(one, found, bot, language)) for one in decision.chosen]
            content = _Content("clarify", lead[language], confidence, follow_ups=links)
        case "social":
            content = _Content("social", small_talk.social_reply(ask.question or "", language) or "", 1)
        case "refused":
            content = _Content("no_answer", _REFUSED[language], confidence, reason="refused")
        case "person":  # It promises nobody, until `handed_over`.
            content = _Content("no_answer", _NOBODY[language], confidence, reason="person")
        case "unknown":  # The answer may exist, in a service that is down.
            content = _Content("no_answer", (_OUT_OF_ORDER if is_degraded else _NO_ANSWER)[language], confidence)
    return Reply(
        ref=ask.ref,
        kind=content.kind,
        text=content.text,
        confidence=content.confidence,
        sources=list(content.sources),
        candidates=entries,
        follow_ups=list(content.follow_ups),
        # An author's id may be their e-mail address.
        experts=[Expert(masked(one.id), masked(one.name), round(one.score, 4)) for one in found.experts],
        language=language,
        degraded=is_degraded,
        reason="picked" if found.is_picked else content.reason,
        stages=found.stages if ask.explain and not found.is_picked else UNSET,
        html=content.html or render(content.text) if ask.html else UNSET,
    )


def shown(bot: Bot, ranked: Sequence[question_pb2.Candidate], language: Language, internal: bool) -> list[RankedEntry]:
    return [
        RankedEntry(id, bot.title(id, language), round(candidate.confidence, 4))
        for candidate in ranked
        if bot.has(id := candidate.entry_id, internal)
    ]


def unanswered(reply: Reply) -> str:
    """For a client that cannot show suggestions."""
    return reply.text if reply.kind == "no_answer" else _NO_ANSWER[reply.language]


def handed_over(reply: Reply, ask: Ask) -> Reply:
    """Once the hand-over is stored, which needs the reply's id."""
    is_asked = reply.reason == "person"
    text = ("" if is_asked else _UNKNOWN[reply.language]) + _HANDED_OVER[reply.language]
    reply = replace(reply, text=text, html=render(text) if ask.html else UNSET, handed_over=True)
    return replace(reply, kind="handover", confidence=1) if is_asked else reply


def _answer(chosen: Candidate, found: Inquiry, bot: Bot, ask: Ask, language: Language) -> _Content:
    confidence = round(chosen.confidence, 4)
    if chosen.kind == "entry":
        entry = bot.entries[chosen.id]
        sources, links = (
            [Source(entry.id, bot.title(entry.id, language))],
            bot.follow_ups(entry, language, found.question.internal),
        )
        return _Content("faq", entry.answers.get(language, entry.answer), confidence, sources, links)
    if chosen.kind == "section":
        finding = found.findings[chosen.id]
        source = quotes.source_of(found.bot, finding)
        html = quotes.html_of(finding, source, language) if ask.html else ""
        return _Content("document", quotes.text_of(finding, source, language), confidence, [source], html=html)
    thread = found.summaries[chosen.id]
    sources = summaries.sources_of(found.bot, thread)
    html = summaries.html_of(thread, sources, language) if ask.html else ""
    return _Content("community", summaries.text_of(thread, language), confidence, sources, html=html)


def _title(one: Candidate, found: Inquiry, bot: Bot, language: Language) -> str:
    if one.kind == "entry":
        return bot.title(one.id, language)
    return quotes.title_of(found.findings[one.id]) if one.kind == "section" else found.summaries[one.id].question
