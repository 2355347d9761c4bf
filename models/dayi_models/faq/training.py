"""Turns a bot's entries into the files of a release."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch

from dayi_models.faq import rehearsal, trial, tuning
from dayi_models.faq.calibration import priors
from dayi_models.faq.content import Entry, all_phrasings, phrasing_owners, standard_rows, without
from dayi_models.faq.index import Kernel, Phrasing, PhrasingIndex
from dayi_models.faq.matcher import Learnt, Matcher
from dayi_models.faq.misfiled import by_entry, find_misfiled
from dayi_models.faq.release import Manifest, Trial, save_phrasings
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.jcmm import export, training
from dayi_models.jcmm.inference import JcmmClassifier, JcmmHead
from dayi_models.jcmm.recipe import RECIPES, Recipe
from dayi_models.progress import Progress
from dayi_models.text.analysis import Text

_ENOUGH_TO_REHEARSE = 40


def build_release(
    entries: Sequence[Entry], model: str, encoder: str, known: Mapping[str, Phrasing], folder: Path, report: Progress
) -> None:
    """`known` has phrasings that the same encoder has already read."""
    entries = sorted(entries, key=lambda entry: (entry.fingerprint, entry.id))
    recipe, vectorizer = RECIPES[model], Vectorizer(encoder)
    known = read_all(all_phrasings(entries), vectorizer, known, partial(report, "Reading phrasings"))
    blend = priors()[vectorizer.family].trained.at(len(all_phrasings(entries)) / len(entries))
    index = PhrasingIndex([[known[text] for text in entry.phrasings] for entry in entries], vectorizer.floor)
    kernel = tuning.choose_kernel(entries, known, index)
    misfiled = find_misfiled(entries, known, index, kernel)
    del index  # Training needs the memory.
    set_aside = by_entry(misfiled) if tuning.is_noisy(kernel) and not recipe.published else {}

    gate = None
    kept, held_out = rehearsal.split(entries)
    torch.set_num_threads(1)  # A second thread does nothing for one model, so the trial model gets it.
    with ThreadPoolExecutor(1) as beside:
        final = beside.submit(train_jcmm, recipe, without(entries, set_aside), known, partial(report, "Training"))
        if len(held_out) >= _ENOUGH_TO_REHEARSE:
            classifier, matcher = train_trial(recipe, without(kept, set_aside), known, vectorizer, kernel)
            probes = rehearsal.probe(classifier, matcher, known, held_out)
            blend = rehearsal.fit_blend(probes, blend, tuning.is_noisy(kernel))
            gate = rehearsal.fit_gate(probes, matcher, blend)
            outcomes = trial.of_rehearsal(probes, matcher, blend)
        else:
            outcomes = trial.without_training(entries, known, vectorizer)
    export.save(final.result(), folder)
    Trial(outcomes, misfiled).save(folder)
    save_phrasings(known, folder)
    fingerprints = {entry.id: entry.fingerprint for entry in entries}
    Manifest(model, encoder, fingerprints, kernel, blend.tolist(), gate, set_aside).save(folder)


def read_all(
    texts: Sequence[str], vectorizer: Vectorizer, known: Mapping[str, Phrasing], on_progress: Callable[[float], None]
) -> dict[str, Phrasing]:
    read = {text: known[text] for text in texts if text in known}
    missing = list(dict.fromkeys(text for text in texts if text not in read))
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for done, phrasing in enumerate(pool.map(vectorizer.read, missing)):
            read[missing[done]] = phrasing
            on_progress((done + 1) / len(missing))
    return read


def train_jcmm(
    recipe: Recipe,
    entries: Sequence[Entry],
    known: Mapping[str, Phrasing],
    on_progress: Callable[[float], None] = lambda _: None,
) -> training.Trained:
    texts = all_phrasings(entries)
    vectors = [vector for text in texts if (vector := known[text].vector) is not None]
    return training.train(
        recipe,
        [recipe.tokens(Text(text)) if recipe.published else known[text].terms for text in texts],
        phrasing_owners(entries),
        standard_rows(entries),
        np.array(vectors) if len(vectors) == len(texts) else None,
        on_progress,
    )


def train_trial(
    recipe: Recipe, entries: Sequence[Entry], known: Mapping[str, Phrasing], vectorizer: Vectorizer, kernel: Kernel
) -> tuple[JcmmClassifier, Matcher]:
    """Models to gather evidence with. They run as ONNX, as the ones that answer will."""
    with tempfile.TemporaryDirectory() as scratch:
        export.save(train_jcmm(recipe, entries, known), Path(scratch))
        classifier, head = JcmmClassifier(recipe, Path(scratch)), JcmmHead(recipe, Path(scratch))
    return classifier, Matcher(entries, known, vectorizer, Learnt(head, {}, np.zeros(0, np.float32), kernel, {}))
