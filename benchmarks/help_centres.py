"""Right, precision and reach on help centres, through `dayi import` and `dayi eval`.

Usage: python benchmarks/help_centres.py DATA [--split valid] [--homes FOLDER] [SET...]
"""

import argparse
import json
import os
import subprocess
from pathlib import Path

import help_sets
from data_sets import objects, write_objects
from server import DAYI, add_homes_option, dayi, home_in


def with_entries(labelled, items):
    """A page that is laid out as an FAQ becomes entries, and the one that shows the answer stands for the page."""
    ids = {item["id"] for item in items}
    articles = [id for id in labelled["articles"] if id in ids]
    if len(articles) < len(labelled["articles"]):
        shows = labelled.get("shows") or ["\0"]
        articles += [one["id"] for one in items if all(words in one.get("answer", "") for words in shows)]
    return labelled | {"articles": articles} if articles or not labelled["articles"] else None


def figures(home, questions):
    dayi(home, "export", exported := home / "export.jsonl")
    items = objects(exported)
    test = write_objects(home / "questions.jsonl", filter(None, (with_entries(one, items) for one in questions)))
    printed = subprocess.check_output([DAYI, "eval", test, "--json"], env=os.environ | {"DAYI_HOME": str(home)})
    scores = json.loads(printed)
    rates = " / ".join(f"{100 * (scores[name] or 0):.0f}" for name in ("right", "precision", "reach"))
    return f"{scores['in_scope']} / {scores['out_of_scope']} | {rates}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--split", default="test")
    add_homes_option(parser)
    options = parser.parse_intermixed_args()
    print("set | with an answer / without | right / precision / reach")
    for name, paths, questions in (
        *help_sets.help_centres(options.data, options.split),
        *help_sets.sites(options.data),
        *help_sets.manuals(),
    ):
        if name in (options.sets or [name]):
            with home_in(options.homes, name) as home:
                dayi(home, "import", *paths)
                for suffix, is_cross in (("", False), (", in the other language", True)):
                    if asked := [one for one in questions if (one.get("type") == "cross") == is_cross]:
                        print(f"{name}{suffix} | {figures(home, asked)}", flush=True)


if __name__ == "__main__":
    main()
