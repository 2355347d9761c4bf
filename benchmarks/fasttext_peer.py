"""fastText as a peer, in process: the fast, less accurate end."""

import random
import re
import time

import fasttext
from more_itertools import chunked


def _words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


class FastText:
    def __init__(self, phrasings, owners, scratch):
        lines = (f"__label__{id} {_words(text)}\n" for text, id in zip(phrasings, owners, strict=True))
        (file := scratch / "fasttext.txt").write_text(
            "".join(random.Random(0).sample(list(lines), len(owners))), "utf-8"
        )
        self._model = fasttext.train_supervised(
            str(file), epoch=50, lr=1.0, wordNgrams=2, minn=3, maxn=5, bucket=200_000, thread=1, verbose=0
        )

    def answer_all(self, questions, at_once):
        """Each question's entry, and the seconds taken."""
        start = time.perf_counter()
        batches = (self._model.predict(list(map(_words, batch)))[0] for batch in chunked(questions, at_once))
        ids = [label.removeprefix("__label__") for batch in batches for [label] in batch]
        return ids, time.perf_counter() - start
