"""Reads texts into what the index holds: terms, and a vector where the encoder knows the language."""

from collections.abc import Sequence

from dayi_models.arrays import Floats
from dayi_models.encoder import catalog
from dayi_models.encoder.encoder import Encoder
from dayi_models.faq.index import Phrasing
from dayi_models.text.analysis import Text


class Vectorizer:
    def __init__(self, encoder: str = "") -> None:
        """With no encoder's name, it reads words alone."""
        self.name = encoder
        self.encoder = Encoder(catalog.cache_folder(encoder)) if encoder else None
        self.floor = self.encoder.floor if self.encoder else 0.0
        # Encoders that have no constants of their own get the more cautious ones.
        self.family = {"": "words", catalog.ENGLISH: "english"}.get(encoder, "multilingual")

    def vector(self, text: Text) -> Floats | None:
        return self.vectors([text])[0]

    def vectors(self, texts: Sequence[Text]) -> list[Floats | None]:
        if not self.encoder:
            return [None] * len(texts)
        readable = list({text.folded for text in texts if catalog.can_read(self.name, text.folded)})
        found = dict(zip(readable, self.encoder.encode_each(readable), strict=True))
        return [found.get(text.folded) for text in texts]

    def rescaled[Cosine: (float, Floats)](self, cosine: Cosine) -> Cosine:
        """So that unrelated texts are near 0, whatever the encoder."""
        return (cosine - self.floor) / (1 - self.floor)

    def read(self, phrasing: str) -> Phrasing:
        text = Text(phrasing)
        return Phrasing(text.terms, self.vector(text))
