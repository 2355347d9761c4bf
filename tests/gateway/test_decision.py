import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_gateway.decision import Candidate, decide, is_settled


def candidates(**confidences):
    kinds = {"e": "entry", "r": "entry", "s": "section", "t": "thread"}
    return [Candidate(kinds[id[0]], id, confidence, id[0] == "r") for id, confidence in confidences.items()]


@pytest.mark.parametrize(
    ("found", "options", "outcome", "chosen"),
    [
        (candidates(e=0.6, s=0.7, t=0.65), {}, "answer", "s"),
        (candidates(e=0.6, s=0.7), {"entries_failed": True}, "answer", "e"),
        (candidates(s=0.7), {"entries_failed": True}, "suggest", "s"),
        (candidates(e=0.3, e2=0.01, s=0.2, s2=0.05, t=0.2), {}, "suggest", "s e t"),
        (candidates(e=0.3, e2=0.01), {}, "suggest", "e"),
        (candidates(e=0.2), {}, "unknown", ""),
        (candidates(s=0.2), {}, "suggest", "s"),
        (candidates(s=0.05, s2=0.03), {}, "unknown", ""),
        (candidates(r=0.6, s=0.9), {}, "refused", ""),
        (candidates(r=0.4, e=0.1), {}, "unknown", ""),
        (candidates(e=0.4), {"act": "person"}, "person", ""),
        (candidates(e=0.6), {"act": "social"}, "answer", "e"),
        ([], {"act": "social"}, "social", ""),
        ([], {}, "unknown", ""),
    ],
)
def test_what_is_answered_suggested_and_refused(found, options, outcome, chosen):
    decision = decide(found, 0.5, **options)
    assert (decision.outcome, [one.id for one in decision.chosen]) == (outcome, chosen.split())


def test_only_an_unsure_entry_sends_a_question_on_to_dearer_sources():
    cases = candidates(e=0.8), candidates(r=0.8), candidates(e=0.6), candidates(e=0.3), []
    assert [is_settled(decide(found, 0.5), "question") for found in cases] == [True, True, False, False, False]


@given(st.dictionaries(st.sampled_from(["e", "e2", "r", "s", "s2", "s3", "t"]), st.floats(0, 1)), st.floats(0.05, 1))
def test_nothing_under_the_threshold_is_asserted_and_no_refusal_is_offered(confidences, threshold):
    outcome, chosen = decide(candidates(**confidences), threshold)
    assert len(chosen) <= 3 and not any(one.is_refusal for one in chosen)
    assert all((one.confidence >= threshold) == (outcome == "answer") for one in chosen)
