"""Fits the rankers and calibrators that choose a document's section, and writes them into the package.

It prints right / precision / reach for each set under weights that were fitted without that set.
Usage: python benchmarks/fit_retrieval.py DATA [--homes FOLDER]
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import help_sets
import msgspec
import numpy as np
from scipy import optimize, special
from server import add_homes_option, dayi, home_in

from dayi.v1.knowledge_pb2 import WatchChangesRequest
from dayi.v1.question_pb2 import Question
from dayi_gateway.decision import Candidate, decide
from dayi_models.encoder.catalog import MULTILINGUAL
from dayi_models.faq.fitting import fit_curve
from dayi_models.reading import catalog as readers
from dayi_models.reading.reader import Reader
from dayi_models.reranker import catalog as rerankers
from dayi_models.reranker.reranker import Reranker
from dayi_models.retrieval.bridge import vector_of
from dayi_models.retrieval.query import Query
from dayi_models.retrieval.ranking import WEIGHTS_FILE, Ranker, Rankers
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.loading import vectorizer_of
from dayi_services.reader.candidates import candidates_for
from dayi_services.reader.finding import findings_of, reply_to
from dayi_services.reader.search import Models, Search
from dayi_services.reader.view import ReaderView

RANKING = """passage_cosine heading_cosine article_cosine passage_bm25 article_bm25 heading_overlap steps other_code
foreign_cosine""".split()
CALIBRATION = """passage_cosine article_coverage heading_overlap other_code foreign foreign_cosine article_share
log_section_share span_log_odds log_terms bias""".split()
RERANKING = ["cross_encoder", "foreign_cross_encoder"]
UNANSWERABLE = 0.3  # the share of real traffic that is taken to be on the subject, and not in the content
OFF_TOPIC = 0.1  # and to be about something else
# A set counts as its questions do, up to this many. emanual_tv's labels miss many sections that answer.
MOST_WEIGHT = {"emanual_tv": 40, "squad": 100, "zh_reading": 60}
USUAL_WEIGHT = 150
SHRUNK, SMALL_BOTS = ("doc2dial", "zh_doc2bot", "techqa", "obsidian", "zh_halo", "zh_jumpserver"), 40
PULL = 0.1


class Example(NamedTuple):
    set: str
    query: Query
    labelled: dict
    candidates: list
    right: list[bool]
    weight: float
    is_off_topic: bool


@cache
def cross_encoder_score(name, question, passage):
    return cache_reranker(name).scores(question, [passage])


@cache
def reading(name, question, text, allowed):
    return cache_reader(name).read(question, text, np.frombuffer(allowed, np.bool_))


cache_reranker = cache(lambda name: Reranker(rerankers.cache_folder(name)))
cache_reader = cache(lambda name: Reader.load(readers.folder_of(name)))


def remembering_models(question):
    def reranker(passage):
        name = rerankers.choose(None, question, passage)
        return SimpleNamespace(scores=lambda question, passages: cross_encoder_score(name, question, *passages))

    def reader(passage):
        name = readers.choose(None, question, passage)
        return SimpleNamespace(read=lambda question, text, allowed: reading(name, question, text, allowed.tobytes()))

    return Models(reranker, reader)


def is_right(labelled, document_id, markdown):
    return document_id in labelled["articles"] and all(words in markdown for words in labelled.get("shows", ()))


def examples_of(help_set, off_topic, homes):
    with home_in(homes, help_set.name) as home:
        dayi(home, "import", *help_set.paths, "--quick")
        settings = Settings(home=home)
        [change] = changes_since(Database(settings), 0, WatchChangesRequest(bot="default", part="documents")).bots
        items = {document.id: document for document in change.documents}
        view = ReaderView(settings, Snapshot(items, frozenset(items), change.release), None)
    # A page that is laid out as an FAQ has become entries.
    asked = [one for one in help_set.questions if set(one["articles"][:1]) <= items.keys()]
    groups = [
        ([one for one in asked if one["articles"]], 1 - UNANSWERABLE - OFF_TOPIC),
        ([one for one in asked if not one["articles"]], UNANSWERABLE),
        ([{"question": question, "articles": []} for question in off_topic], OFF_TOPIC),
    ]
    total = min(len(asked), MOST_WEIGHT.get(help_set.name, USUAL_WEIGHT))
    for number, (group, share) in enumerate(groups):
        yield from (example_of(help_set.name, view, one, total * share / len(group), number == 2) for one in group)

    if help_set.name not in SHRUNK:
        return
    # The same questions on bots of a few pages, where the best section has no rivals whether or not it answers.
    random, answerable = Random(0), groups[0][0]
    for labelled in random.sample(answerable, min(len(answerable), SMALL_BOTS)):
        others = sorted(items.keys() - {*labelled["articles"]})
        near = [one.document.message.id for one in example_of("", view, labelled, 0).candidates]
        some, nearest = random.sample(others, random.choice([0, 1, 3, 7])), [id for id in near if id in others][:1]
        for ids, articles, share in (
            (labelled["articles"][:1], labelled["articles"], 1 - UNANSWERABLE),
            (nearest or others[:1], [], UNANSWERABLE),
        ):
            small = ReaderView(
                settings, Snapshot({id: items[id] for id in (*ids, *some)}, frozenset(), change.release), view
            )
            yield example_of(help_set.name, small, labelled | {"articles": articles, "type": "small"}, share)
        yield example_of(help_set.name, small, random.choice(groups[2][0]), OFF_TOPIC, is_off_topic=True)


def example_of(name, view, labelled, weight, is_off_topic=False):
    query = Query(labelled["question"])
    vector = vector_of(query, view.index.vectorizer, None if query.is_latin else vectorizer_of(MULTILINGUAL))
    own, other = (view.allowed(Question(), is_latin) for is_latin in (query.is_latin, not query.is_latin))
    is_cross = labelled.get("type") == "cross" and len(other)
    found = candidates_for(view, query, vector, own if len(own) and not is_cross else other)
    right = [
        one.document.message.id in labelled["articles"]
        and is_right(labelled, one.document.message.id, reply_to(query, one).markdown)
        for one in found
    ]
    return Example(name, query, labelled, found, right, weight, is_off_topic)


def started(example, rankers, can_rerank):
    """A search that has yet to be refined, and its models."""
    pairs = zip(example.candidates, example.right, strict=True)
    copies = [replace(one, features=one.features | {"right": right}) for one, right in pairs]
    models = remembering_models(example.query.typed)
    return Search(example.query, copies, rankers), models if can_rerank else models._replace(reranker=lambda _: None)


def search_of(example, rankers, can_rerank):
    """Through every step, however sure it is."""
    search, models = started(example, rankers, can_rerank)
    search.rerank(models)
    search.read(models)
    return search


def fit_ranker(lists, weights, names):
    """Under which the softmax gives the most to the right candidates of each list."""
    table = np.zeros((len(lists), max(map(len, lists)), len(names) + 2))
    for rows, candidates in zip(table, lists, strict=True):
        rows[: len(candidates)] = [[*(one.get(name, 0) for name in names), one["right"], 1] for one in candidates]
    useful = table[..., -2].any(1)
    features, right, is_there = table[useful, :, :-2], table[useful, :, -2], table[useful, :, -1] > 0
    counts = np.array(weights)[useful]

    def loss(fitted):
        shares = special.softmax(np.where(is_there, features @ fitted, -np.inf), axis=1)
        won = (shares * right).sum(1, keepdims=True)
        slope = np.einsum("q,qc,qcf->f", counts, shares - shares * right / won, features)
        return PULL * fitted @ fitted / 2 - counts @ np.log(won[:, 0]), slope + PULL * fitted

    return named(names, optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x)


def fit_calibrators(ranker, examples, searches, names):
    features, weights = [search.features() for search in searches], [one.weight for one in examples]
    table = [[one.get(name, 0) for name in names] for one in features]
    labels = [
        [is_right(example.labelled, one.place.document_id, one.markdown) for one in findings_of(search)]
        if any(example.right)
        else [False]
        for example, search in zip(examples, searches, strict=True)
    ]
    ranker.best = named(names, fit_curve(table, [right[0] for right in labels], weights))
    ranker.any = named(names, fit_curve(table, list(map(any, labels)), weights))


def named(names, weights):
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def fit(examples):
    rankers, weights = Rankers(Ranker({}, {}, {}), Ranker({}, {}, {})), [one.weight for one in examples]
    lists = [
        [one.features | {"right": right} for one, right in zip(each.candidates, each.right, strict=True)]
        for each in examples
    ]
    rankers.retrieved.ranker = rankers.reranked.ranker = fit_ranker(lists, weights, RANKING)
    searches = [search_of(one, rankers, can_rerank=True) for one in examples]
    lists = [[one.features for one in search.candidates if "cross_encoder" in one.features] for search in searches]
    rankers.reranked.ranker = fit_ranker(lists, weights, RANKING + RERANKING)
    for ranker, rerank in ((rankers.retrieved, False), (rankers.reranked, True)):
        searches = [search_of(one, rankers, rerank) for one in examples]
        fit_calibrators(ranker, examples, searches, CALIBRATION + RERANKING * rerank)
    return rankers


def figures(examples, rankers, rerank):
    right = answered = reached = 0
    for example in examples:
        search, models = started(example, rankers, rerank)
        search.refine(models)
        findings = {one.id: one for one in findings_of(search)}
        decision = decide([Candidate("section", id, one.quote.confidence) for id, one in findings.items()], 0.5)
        chosen = [findings[one.id] for one in decision.chosen]
        is_reached = any(is_right(example.labelled, one.place.document_id, one.markdown) for one in chosen)
        is_answer = decision.outcome == "answer"
        right, answered, reached = right + (is_answer and is_reached), answered + is_answer, reached + is_reached
    answerable = sum(bool(one.labelled["articles"]) for one in examples)
    return f"{100 * right / answerable:.0f} / {100 * right / max(answered, 1):.0f} / {100 * reached / answerable:.0f}"


def load_examples(data, homes):
    with tempfile.TemporaryDirectory() as scratch:
        sets = [
            *help_sets.help_centres(data, "valid"),
            *help_sets.sites(data),
            *help_sets.one_language_of_a_site(data),
            *help_sets.manuals(),
            *help_sets.factoids(data, Path(homes or scratch)),
        ]
        return [one for each in sets for one in examples_of(each, help_sets.off_topic(data), homes)]


def kind_of(example):
    return kind if (kind := example.labelled.get("type")) in ("cross", "small") else "usual"


def report(examples):
    print("set | with the cross-encoder | without")
    # Sets that share their pages or their questions are left out together.
    for family in dict.fromkeys(
        one.set.partition("_")[0] if one.set.startswith("lets") else one.set for one in examples
    ):
        rankers = fit([one for one in examples if not one.set.startswith(family)])
        held = [one for one in examples if one.set.startswith(family) and not one.is_off_topic]
        for suffix, kind in (("", "usual"), (", in the other language", "cross"), (", as small bots", "small")):
            if some := [one for one in held if kind_of(one) == kind]:
                print(
                    family + suffix, figures(some, rankers, True), figures(some, rankers, False), sep=" | ", flush=True
                )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    add_homes_option(parser)
    options = parser.parse_args()
    examples = load_examples(options.data, options.homes)
    WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(fit(examples))) + b"\n")
    report(examples)


if __name__ == "__main__":
    main()
