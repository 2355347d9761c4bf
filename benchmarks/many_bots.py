"""A server with many bots, each of 20 entries with five phrasings.

Usage: python benchmarks/many_bots.py DATA/faq/SET [--bots 100]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from data_sets import phrasings_by_id, questions, write_faq
from server import KEY, Client, peak_megabytes, serving


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bots", type=int, default=100)
    options, rng = parser.parse_args(), random.Random(0)
    stored = phrasings_by_id(questions(options.folder / "faq.csv"))
    bots = {f"/v1/bots/{number}": rng.sample(sorted(stored), 20) for number in range(options.bots)}

    def ask_each(client):
        start = time.perf_counter()
        for bot, ids in bots.items():
            client.call(f"{bot}/ask", question=rng.choice(stored[rng.choice(ids)][5:]))
        return f"{1000 * (time.perf_counter() - start) / len(bots):.1f} ms"

    with tempfile.TemporaryDirectory() as scratch:
        home, faq = Path(scratch, "home"), Path(scratch, "faq.csv")
        with serving(home, DAYI_ADMIN_KEY=KEY) as (_, url):
            client, start = Client(url), time.perf_counter()
            for bot, ids in bots.items():
                write_faq(faq, [(text, id) for id in ids for text in stored[id][:5]])
                client.send(f"{bot}/imports?name=faq.csv", "POST", faq.read_bytes())
            ask_each(client)
            print(f"Imported over HTTP, and all answering | {time.perf_counter() - start:.0f} s", flush=True)
            for bot in bots:
                while not client.call(f"{bot}/releases", "GET")["releases"]:
                    time.sleep(0.2)
            print(f"All trained | {time.perf_counter() - start:.0f} s")
        start = time.perf_counter()
        with serving(home) as (process, url):
            print(f"A restart | {time.perf_counter() - start:.1f} s")
            first, *_, later = (ask_each(Client(url)) for _ in range(5))
            print(f"A question over HTTP: a bot's first; later | {first}; {later}")
            print(f"Peak memory | {peak_megabytes(process)} MB")


if __name__ == "__main__":
    main()
