"""Fits a bot's blend and gate on phrasings that a trial model has not seen.

Some phrasings of each entry are held out, and stand for customers' questions. Some whole entries are held
out too, and stand for questions that should be refused.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dayi_models.arrays import Floats
from dayi_models.faq import gate
from dayi_models.faq.calibration import priors
from dayi_models.faq.content import Entry, digest
from dayi_models.faq.evidence import COLUMNS, Evidence
from dayi_models.faq.fitting import fit_choice, fit_curve
from dayi_models.faq.index import Phrasing
from dayi_models.faq.matcher import Matcher, Query
from dayi_models.jcmm.inference import JcmmClassifier, Prediction
from dayi_models.text.analysis import Text

_MAX_IN_SCOPE = 2000
_MAX_OUT_OF_SCOPE = 500
_ENOUGH_FOR_A_GATE = 300
_SWAYED_BY_ONE_PHRASING = "meaning", "wording", "coverage", "recall"
_NOISE = 0.2  # the share of held-out phrasings taken to be misfiled, in a bot that has many such
# What skipping the matcher may cost: the share of in-scope questions that it would have given another entry,
# and the share of out-of-scope questions that are answered although it would have refused them.
_MAX_OVERRULED = 0.01
_MAX_LEAKED = 0.08
_LEAST_LEAD = 1.5
_LEAST_CONFIDENCE = 0.6  # Below it, off-topic questions that share an entry's words get through.


class Split(NamedTuple):
    kept: list[Entry]
    held_out: list[tuple[str, str]]  # a phrasing and its entry's id


class Probe(NamedTuple):
    question: Text
    prediction: Prediction
    evidence: Evidence
    right: int | None  # the right entry's place in the matcher; None when it has none


def split(entries: Sequence[Entry]) -> Split:
    # Ordered by digest: as good as shuffled, and the same for the same content.
    shuffled = sorted(entries, key=lambda entry: entry.fingerprint)
    absent, present = shuffled[: len(entries) // 12], shuffled[len(entries) // 12 :]
    kept, in_scope = [], []
    for entry in present:
        others = sorted(set(entry.phrasings) - {entry.question}, key=lambda text: digest([text]))
        count = (len(entry.phrasings) + 3) // 7
        kept.append(Entry(entry.id, entry.question, others[count:]))
        in_scope += [(text, entry.id) for text in others[:count]]
    out_of_scope = [(text, entry.id) for entry in absent for text in entry.phrasings]
    return Split(kept, _sample(in_scope, _MAX_IN_SCOPE) + _sample(out_of_scope, min(len(in_scope), _MAX_OUT_OF_SCOPE)))


def _sample(pairs: list[tuple[str, str]], count: int) -> list[tuple[str, str]]:
    return sorted(pairs, key=lambda pair: digest(["sample", pair[0]]))[:count]


def probe(
    classifier: JcmmClassifier, matcher: Matcher, known: Mapping[str, Phrasing], asked: Sequence[tuple[str, str]]
) -> list[Probe]:
    places = {entry.id: place for place, entry in enumerate(matcher.entries)}
    probes = []
    for text, id in asked:
        if (question := Text(text)).words:
            [prediction] = classifier.predict([question])
            ids = (matcher.entries[place].id for place in prediction.entries)
            proposals = dict(zip(ids, prediction.log_probabilities, strict=True))
            [evidence] = matcher.gather([Query(question, known[text].vector, proposals)])
            probes.append(Probe(question, prediction, evidence, places.get(id)))
    return probes


def fit_blend(probes: Sequence[Probe], prior: Floats, noisy: bool) -> Floats:
    """A few probes barely move the prior, and thousands overrule it. A weight of zero stays zero."""
    found = [probe for probe in probes if probe.right in probe.evidence.entries.tolist()]
    if noisy:
        prior = prior * ~np.isin(COLUMNS, _SWAYED_BY_ONE_PHRASING)
    used = prior != 0
    return fit_choice(
        [probe.evidence.columns * used for probe in found],
        [probe.evidence.penalties for probe in found],
        [probe.evidence.entries.tolist().index(probe.right) for probe in found],
        prior,
        pull=(0.3 * np.abs(prior) + 0.1) ** -2,
        noise=_NOISE if noisy else 0.0,
    )


def fit_gate(probes: Sequence[Probe], matcher: Matcher, blend: Floats) -> gate.Gate | None:
    in_scope = np.array([probe.right is not None for probe in probes])
    if in_scope.sum() < _ENOUGH_FOR_A_GATE or len(matcher.entries) < 2:
        return None
    curve = priors()[matcher.vectorizer.family].curve
    signs, support, overruled, permitted = [], [], [], []
    for question, prediction, evidence, _ in probes:
        best = matcher.entries[prediction.entries[0]]
        ranked = matcher.case(evidence, blend, curve).beliefs()
        signs.append(gate.signs(question, prediction, best))
        permitted.append(gate.may_answer(question, best))
        support.append(dict(ranked)[best])
        overruled.append(ranked[0][0] is not best)

    fitted = gate.Gate(fit_curve(signs, support), math.inf, 1.0)
    confidence = np.array([fitted.confidence(row) for row in signs]) * permitted
    lead = np.array([probe.prediction.lead for probe in probes])
    eligible, refused = in_scope & (confidence >= _LEAST_CONFIDENCE), np.array(support) < 0.5
    fitted.least_lead = _lowest(lead[eligible & overruled], int(_MAX_OVERRULED * in_scope.sum()), _LEAST_LEAD)
    leaked = ~in_scope & refused & (lead >= fitted.least_lead)
    fitted.least_confidence = _lowest(confidence[leaked], int(_MAX_LEAKED * (~in_scope).sum()), _LEAST_CONFIDENCE)
    return fitted


def _lowest(mistakes: NDArray[np.floating], tolerated: int, floor: float) -> float:
    """The lowest bar, from `floor` up, that no more than `tolerated` of the mistakes pass."""
    return max([floor, *(np.sort(mistakes)[::-1][tolerated:] + 1e-6).tolist()])
