"""Chooses between answering, suggesting and refusing. Every threshold of a reply is here, and nothing here does I/O."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

SURE = 0.75  # Under this, an entry is compared with the documents and the community, and any answer goes to review.

_SURE_UNRIVALLED = 0.9  # What those need while the entries, which may hold a better answer, cannot be ranked.
_SURE_REFUSAL = 0.5
_SUGGESTIONS = 3
# The suggestions' joint confidence, as a share of the threshold. A section's title asserts less than "did you mean",
# and an entry's confidence takes the entries to be all that there is, so it overstates beside documents.
_WORTH_SUGGESTING = {"entry": 0.5, "thread": 0.5, "section": 0.2}
# A suggestion's worth, as a share of the best one's.
_RIVAL = {"entry": 0.2, "thread": 0.2, "section": 0.04}

Act = Literal["question", "person", "social"]
Outcome = Literal["answer", "suggest", "unknown", "refused", "person", "social"]


class Candidate(NamedTuple):
    """What every source gives."""

    kind: Literal["entry", "section", "thread"]
    id: str  # which picks it, when sent as `entry_id`
    confidence: float  # the probability that it answers
    is_refusal: bool = False  # an entry that holds questions which the owner has said to refuse


class Decision(NamedTuple):
    outcome: Outcome
    chosen: Sequence[Candidate] = ()  # the answer, or the suggestions


def is_sure(decision: Decision) -> bool:
    return decision.outcome == "answer" and decision.chosen[0].confidence >= SURE


def is_settled(by_entries: Decision, act: Act) -> bool:
    """Whether the documents and the community, which are dearer to ask, can be left out."""
    return is_sure(by_entries) or act == "social" or by_entries.outcome in ("person", "refused")


def decide(
    candidates: Sequence[Candidate], threshold: float, act: Act = "question", entries_failed: bool = False
) -> Decision:
    """Each source's candidates are in its own order, best first."""
    ranked = sorted((one for one in candidates if not one.is_refusal), key=lambda one: -one.confidence)
    entries = [one for one in candidates if one.kind == "entry"]
    has_entry = any(one.confidence >= threshold and not one.is_refusal for one in entries)
    if act == "person" and not has_entry:
        return Decision("person")
    if entries and entries[0].is_refusal and entries[0].confidence >= min(threshold, _SURE_REFUSAL):
        return Decision("refused")
    if act == "social" and not has_entry:
        return Decision("social")

    needed = max(threshold, _SURE_UNRIVALLED * entries_failed)
    if answers := [one for one in ranked if one.confidence >= (threshold if one.kind == "entry" else needed)]:
        return Decision("answer", answers[:1])
    ranked.sort(key=_worth, reverse=True)
    rivals = [one for one in ranked if _worth(one) >= _RIVAL[one.kind] * _worth(ranked[0])][:_SUGGESTIONS]
    return Decision("suggest", rivals) if sum(map(_worth, rivals)) >= threshold else Decision("unknown")


def _worth(candidate: Candidate) -> float:
    return candidate.confidence / _WORTH_SUGGESTING[candidate.kind]
