"""A bot whose entries differ only in the order of their words, which a tuned encoder can learn."""

import random
import shutil

import pytest

from product import Server, dayi_json, eventually, write_csv

pytestmark = pytest.mark.release

FILLERS = "now just maybe today really kindly also again soon then well quickly".split()
ROUTES = ["savings-card", "card-savings", "london-paris", "paris-london"]


def phrasings(count, seed):
    rng = random.Random(seed)
    template = "{0} {4} {1} to {2} {5} {3}"
    return [
        (route, template.format(*rng.sample(FILLERS, 4), *route.split("-"))) for route in ROUTES for _ in range(count)
    ]


def accuracy(server):
    asked = phrasings(15, seed=1)
    return sum(server.ask(text)["candidates"][0]["id"] == route for route, text in asked) / len(asked)


def specialists(server):
    return [release["id"] for release in server.releases() if release["part"] == "specialist"]


def test_a_tuned_encoder_follows_the_quick_release_and_outlasts_an_edit(home, tmp_path):
    sheet = write_csv(tmp_path / "faq.csv", [(route, text, route) for route, text in phrasings(75, seed=0)])
    dayi_json(home, "import", sheet, "--quick")
    with Server(shutil.copytree(home, tmp_path / "quick"), "--quick") as server:
        assert not specialists(server)
        before = accuracy(server)

    dayi_json(home, "import", sheet)
    with Server(home) as server:
        [tuned] = specialists(server)
        assert accuracy(server) > before + 0.05

        entry = server.call("GET", "/v1/bots/default/entries/card-savings")[1]
        server.put("default", "card-savings", **entry | {"phrasings": [*entry["phrasings"], "put some money aside"]})
        eventually(lambda: len(server.releases()) > 2)
        assert specialists(server) == [tuned]
        assert accuracy(server) > before + 0.05
