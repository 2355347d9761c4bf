"""Turns what the services found into an answer, a "did you mean", or a refusal."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from dayi.v1 import question_pb2
from dayi.v1.reader_pb2 import Finding
from dayi_gateway import quotes
from dayi_gateway.bots import Bot
from dayi_gateway.messages import Ask, Candidate, FollowUp, Reply, Source
from dayi_runtime.language import Language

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


def compose(
    bot: Bot, ask: Ask, ranked: Sequence[question_pb2.Candidate], language: Language, threshold: float, internal: bool
) -> Reply:
    candidates = [
        Candidate(id, bot.title(id, language), round(candidate.confidence, 4))
        for candidate in ranked
        if bot.has(id := candidate.entry_id, internal)
    ]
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


def quote_instead(reply: Reply, bot: str, ask: Ask, finding: Finding) -> None:
    """Makes the reply a document's answer. Its candidates stay."""
    reply.kind, reply.confidence = "document", round(finding.quote.confidence, 4)
    reply.text = finding.sentence.before + finding.quote.text + finding.sentence.after
    reply.sources, reply.follow_ups = [quotes.source_of(bot, finding)], []
    if ask.html:
        reply.html = quotes.marked(finding.sentence)


@lru_cache(maxsize=1024)
def _render(markdown: str) -> str:
    return str(_renderer().render(markdown))


@cache
def _renderer() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # This preset escapes HTML and refuses script links.
    return MarkdownIt("js-default", {"breaks": True})
