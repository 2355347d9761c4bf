"""Haystack as a peer, in process: MiniLM into its FAISS store, and its extractive reader."""

import os

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

import time

from haystack import Document
from haystack.components.joiners import DocumentJoiner
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.embedders.sentence_transformers import SentenceTransformersDocumentEmbedder
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader
from haystack_integrations.components.retrievers.faiss import FAISSEmbeddingRetriever
from haystack_integrations.document_stores.faiss import FAISSDocumentStore
from more_itertools import chunked

from dayi_models.encoder.catalog import ENGLISH
from dayi_models.reading.recipe import RECIPES


class HaystackSearch:
    def __init__(self, texts):
        self._embedder = SentenceTransformersDocumentEmbedder(model=ENGLISH, progress_bar=False, token=None)
        self._embedder.warm_up()
        self.documents, store = self._embedded(texts), FAISSDocumentStore(embedding_dim=384)
        store.write_documents(self.documents)
        self._retriever = FAISSEmbeddingRetriever(document_store=store)

    def _embedded(self, texts):
        return self._embedder.run([Document(id=str(row), content=text) for row, text in enumerate(texts)])["documents"]

    def search(self, questions, top):
        return [self._retriever.run(one.embedding, top_k=top)["documents"] for one in self._embedded(questions)]

    def answer_all(self, questions, at_once):
        """The row of the text nearest to each question, and the seconds taken."""
        start = time.perf_counter()
        nearest = [int(best.id) for batch in chunked(questions, at_once) for [best] in self.search(batch, 1)]
        return nearest, time.perf_counter() - start


class HaystackReading:
    """With the model that Dayi's reader is built on, which is twice as fast as Haystack's default. It never refuses."""

    def __init__(self, paragraphs):
        self._by_meaning, store = HaystackSearch(paragraphs), InMemoryDocumentStore()
        store.write_documents(self._by_meaning.documents)
        self._by_words = InMemoryBM25Retriever(store)
        self._reader = TransformersExtractiveReader(model=RECIPES["en"].base, top_k=1, no_answer=False, token=None)
        self._reader.warm_up()

    def answer(self, question, retrieval, passages):
        lists = [self._by_words.run(query=question)["documents"]] if "BM25" in retrieval else []
        if "FAISS" in retrieval:
            lists += self._by_meaning.search([question], 10)
        found = DocumentJoiner("distribution_based_rank_fusion").run(lists)["documents"] if lists[1:] else lists[0]
        answers = self._reader.run(question, found[:passages])["answers"]
        return answers[0].data if answers else ""
