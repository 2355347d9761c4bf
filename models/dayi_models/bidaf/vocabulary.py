"""BiDAF's words and their fixed vectors, drawn from a pretrained model's table of word pieces."""

from collections.abc import Iterable

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor

from dayi_models.bidaf.network import HIDDEN
from dayi_models.text.normalize import fold_in_place


def word_vectors(texts: Iterable[str], pieces: Tokenizer, table: Tensor) -> tuple[Tokenizer, Tensor]:
    """A tokenizer of whole words, and for each the mean of its pieces' vectors along their main 100 axes."""
    normalizer, splitter = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    whole_pieces = [piece for piece in pieces.get_vocab() if piece.isascii() and piece.isalnum()]
    plain = map(normalizer.normalize_str, map(fold_in_place, [*texts, *whole_pieces]))
    words = ["[PAD]", "[UNK]", *sorted({word for text in plain for word, _ in splitter.pre_tokenize_str(text)})]

    tokenizer = Tokenizer(models.WordLevel({word: id for id, word in enumerate(words)}, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, splitter
    means = torch.stack([table[word.ids].mean(0) for word in pieces.encode_batch(words, add_special_tokens=False)])
    means -= means.mean(0)
    vectors = means @ torch.linalg.svd(means, full_matrices=False).Vh[:HIDDEN].T
    return tokenizer, vectors / vectors.std() / 2
