"""The peer: the nearest stored question by int8 ONNX MiniLM and an exact search, in process."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from tokenizers import Tokenizer


class NearestQuestion:
    def __init__(self, network, tokenizer, threads, workers, bucket):
        """Questions are sorted by length and cut into buckets, which `workers` run on `threads` threads each."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(network, options)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._map = ThreadPoolExecutor(workers).map if workers > 1 else map
        self._bucket = bucket

    def encode(self, texts):
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(texts)), key=lambda place: len(tokens[place]))
        buckets = [
            [tokens[place] for place in order[at : at + self._bucket]] for at in range(0, len(order), self._bucket)
        ]
        return np.concatenate(list(self._map(self._run, buckets)))[np.argsort(order)]

    def _run(self, bucket):
        ids = np.array([row + [0] * (len(bucket[-1]) - len(row)) for row in bucket])
        return self._session.run(None, {"ids": ids, "mask": (ids > 0).astype(np.int64)})[0]

    def answer_all(self, stored, questions, at_once):
        """The row of `stored` nearest to each question, and the seconds taken."""
        nearest = []
        start = time.perf_counter()
        for at in range(0, len(questions), at_once):
            nearest += (self.encode(questions[at : at + at_once]) @ stored.T).argmax(1).tolist()
        return nearest, time.perf_counter() - start
