"""Reads texts into what the index holds: terms, and a vector where the encoder knows the language."""

from dayi_models.arrays import Floats
from dayi_models.encoder import catalog
from dayi_models.encoder.encoder import Encoder
from dayi_models.faq.index import Phrasing
from dayi_models.text.analysis import Text


class Vectorizer:
    def __init__(self, encoder: str = "") -> None:
        """With no encoder's name, it reads words alone."""
        self.name = encoder
        self._encoder = Encoder(catalog.cache_folder(encoder)) if encoder else None
        self.floor = self._encoder.floor if self._encoder else 0.0
        # Encoders that have no constants of their own get the more cautious ones.
        self.family = {"": "words", catalog.ENGLISH: "english"}.get(encoder, "multilingual")

    def vector(self, text: Text) -> Floats | None:
        if self._encoder and catalog.can_read(self.name, text.folded):
            return self._encoder.encode(text.folded)
        return None

    def read(self, phrasing: str) -> Phrasing:
        text = Text(phrasing)
        return Phrasing(text.terms, self.vector(text))
