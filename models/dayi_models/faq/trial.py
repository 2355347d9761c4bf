"""Shows the owner how a bot fares on phrasings that it has not seen, and on entries that it does not have."""

from collections.abc import Mapping, Sequence

from dayi_models.arrays import Floats
from dayi_models.faq.calibration import priors
from dayi_models.faq.content import Entry
from dayi_models.faq.index import Phrasing
from dayi_models.faq.matcher import Case, Matcher, Query
from dayi_models.faq.rehearsal import Probe
from dayi_models.faq.release import Outcome
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.text.analysis import Text

_ROUNDS = 3
_ONE_ENTRY_IN = 6  # is taken away in a round
_MOST_ASKED = 100  # of each kind, in a round


def of_rehearsal(probes: Sequence[Probe], matcher: Matcher, blend: Floats) -> list[Outcome]:
    ids, curve = [entry.id for entry in matcher.entries], priors()[matcher.vectorizer.family].curve
    outcomes = []
    for question, _, evidence, right in probes:
        outcomes.append(
            _outcome(question.folded, "" if right is None else ids[right], matcher.case(evidence, blend, curve))
        )
    return outcomes


def without_training(entries: Sequence[Entry], known: Mapping[str, Phrasing], vectorizer: Vectorizer) -> list[Outcome]:
    """For a bot with too few phrasings to rehearse on. Each round holds out another of each entry's."""
    outcomes = []
    for round in range(_ROUNDS):
        kept, present, absent = [], list[tuple[str, str]](), list[tuple[str, str]]()
        for place, entry in enumerate(entries):
            others = [text for text in entry.phrasings if text != entry.question]
            if place % _ONE_ENTRY_IN == round and len(entries) > 1:
                absent.append((entry.question, ""))
                continue
            if round < len(others):
                present.append((others.pop(round), entry.id))
            kept.append(Entry(entry.id, entry.question, others))
        asked = present[:_MOST_ASKED] + absent[:_MOST_ASKED]
        queries = [Query(Text(text), known[text].vector, {}) for text, _ in asked]
        cases = Matcher(kept, known, vectorizer, None).score(queries)
        outcomes += [_outcome(text, id, case) for (text, id), case in zip(asked, cases, strict=True) if case]
    return outcomes


def _outcome(question: str, expected_id: str, case: Case) -> Outcome:
    best, confidence = case.ranked()[0]
    scores = {entry.id: score for entry, score in zip(case.candidates, case.scores.tolist(), strict=True)}
    return Outcome(question, expected_id, best.id, float(confidence), scores)
