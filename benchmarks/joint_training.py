"""JCMM and JCMMC as published, trained jointly and as two separate models.

Usage: python benchmarks/joint_training.py DATA/faq/SET... [--split valid]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
from data_sets import entries, questions

from dayi_models.faq.content import all_phrasings, phrasing_owners, standard_rows
from dayi_models.jcmm.recipe import RECIPES
from dayi_models.jcmm.training import train
from dayi_models.text.analysis import Text
from dayi_models.text.terms import look_up


def measure(recipe, faq, asked):
    """Accuracy of the classifier, and of the matching head on the classifier's top n: jointly, then separately."""
    stored = [recipe.tokens(Text(text)) for text in all_phrasings(faq)]
    owners, standards = phrasing_owners(faq), standard_rows(faq)
    places = {entry.id: place for place, entry in enumerate(faq)}
    right = torch.tensor([places[id] for _, id in asked])
    tested = [recipe.tokens(Text(text)) for text, _ in asked]

    def bags(trained, texts):
        return [torch.from_numpy(part) for part in recipe.bags([look_up(trained.vocabulary, text) for text in texts])]

    @torch.no_grad()
    def logits(trained, texts):
        return trained.model.classifier(trained.model.pool(*bags(trained, texts)))

    @torch.no_grad()
    def accuracies(classifier, matcher):
        top = logits(classifier, tested).topk(recipe.candidates).indices
        sides = [bags(matcher, [stored[row] for row in standards[column]]) for column in top.T.numpy()]
        scores = torch.stack([matcher.model.match_bags(*bags(matcher, tested), *side) for side in sides], 1)
        chosen = top[:, 0], top.gather(1, scores.argmax(1, keepdim=True))[:, 0]
        return [f"{(best == right).float().mean() * 100:.1f}" for best in chosen]

    joint = train(recipe, stored, owners, standards)
    classifier = train(replace(recipe, beta=1), stored, owners, standards)
    matcher = train(replace(recipe, beta=0), stored, owners, standards, fixed_logits=logits(classifier, stored))
    return accuracies(joint, joint) + accuracies(classifier, matcher)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    print("set | model | joint: classifier | joint: head | separate: classifier | separate: head")
    for folder in options.folders:
        asked = [(text, id) for text, id in questions(folder / f"{options.split}.csv") if id]
        for model in ("jcmm", "jcmmc"):
            print(
                folder.name, model, *measure(RECIPES[model], entries(folder / "faq.csv"), asked), sep=" | ", flush=True
            )


if __name__ == "__main__":
    main()
