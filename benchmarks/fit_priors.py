"""Fits the constants in dayi_models/faq/priors.json. It reads train and valid files only.

Usage: python benchmarks/fit_priors.py DATA
"""

import sys
from pathlib import Path

import msgspec
import numpy as np
from episodes import episodes

from dayi_models.encoder import catalog, convert
from dayi_models.faq import calibration, rehearsal
from dayi_models.faq.calibration import Blend, Prior, softmax
from dayi_models.faq.content import all_phrasings
from dayi_models.faq.evidence import COLUMNS, richness
from dayi_models.faq.fitting import fit_choice, fit_curve
from dayi_models.faq.index import Kernel, Phrasing
from dayi_models.faq.training import read_all, train_trial
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.jcmm.recipe import RECIPES

# A question that should be refused counts for more, since a wrong answer costs more than a refusal.
REFUSAL_WEIGHT = 1.25
FROM_JCMM = np.isin(COLUMNS, ["classifier", "head"])


def play(encoder, bots):
    """For each bot: its name, its phrasings per entry, and its probes with and without the encoder."""
    convert.prepare(encoder, lambda *_: None)
    vectorizer, known = Vectorizer(encoder), {}
    for name, entries, asked in bots:
        known |= read_all(all_phrasings(entries) + [text for text, _ in asked], vectorizer, known, lambda _: None)
        classifier, matcher = train_trial(RECIPES["blend"], entries, known, vectorizer, Kernel())
        unread = {text: Phrasing(known[text].terms, None) for text, _ in asked}
        probes = [rehearsal.probe(classifier, matcher, source, asked) for source in (known, unread)]
        print(encoder, name, file=sys.stderr)
        yield name, matcher.phrasings_per_entry, *probes


def fit_blend(played, used):
    options, offsets, right = [], [], []
    for _, size, probes in played:
        for probe in probes:
            if probe.right in (places := probe.evidence.entries.tolist()):
                columns = probe.evidence.columns * used
                options.append(np.hstack([columns * (1 - richness(size)), columns * richness(size)]))
                offsets.append(probe.evidence.penalties)
                right.append(places.index(probe.right))
    weights = fit_choice(options, offsets, right, np.zeros(2 * len(COLUMNS), np.float32), pull=0.3)
    return Blend(*weights.astype(float).round(3).reshape(2, -1).tolist())


def importance(name, size, probe):
    """Small bots cut from sets of broad intents would teach that anything on the topic is a match."""
    caution = 1 if probe.right is not None else REFUSAL_WEIGHT
    if name.startswith("written"):
        return 4 * caution
    return (0.3 if size <= 3 else 1) * caution


def fit_prior(played, with_classifier):
    untrained = fit_blend(played, ~FROM_JCMM)
    # With no encoder, a release holds the paper's model, which ranks alone.
    alone = FROM_JCMM.astype(float).tolist()
    trained = fit_blend(played, True) if with_classifier else Blend(alone, alone)
    signs, outcomes, counts = [], [], []
    for name, size, probes in played:
        blend = (trained if with_classifier else untrained).at(size)
        for probe in probes:
            shares = softmax(probe.evidence.scores(blend))
            best = int(shares.argmax())
            if not probe.evidence.is_ruled_out(best):
                signs.append(probe.evidence.signs(best, float(shares[best])))
                outcomes.append(probe.evidence.entries[best] == probe.right)
                counts.append(importance(name, size, probe))
    return Prior(trained, untrained, np.round(fit_curve(signs, outcomes, counts), 3).tolist())


def fit_all(english, multilingual):
    return {
        "english": fit_prior([(name, size, probes) for name, size, probes, _ in english], True),
        "multilingual": fit_prior([(name, size, probes) for name, size, probes, _ in multilingual], True),
        "words": fit_prior([(name, size, probes) for name, size, _, probes in multilingual], False),
    }


def play_all(data):
    english = list(episodes(data, chinese=False))
    mixed = [*episodes(data, chinese=True), *english]
    return list(play(catalog.ENGLISH, english)), list(play(catalog.MULTILINGUAL, mixed))


def save(fitted):
    target = Path(calibration.__file__).with_name("priors.json")
    target.write_bytes(msgspec.json.format(msgspec.json.encode(fitted), indent=1) + b"\n")


if __name__ == "__main__":
    save(fit_all(*play_all(Path(sys.argv[1]))))
