"""ROUGE by the `rouge-score` package: stemmed words for English, and characters for Chinese."""

from functools import cache
from types import SimpleNamespace

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from dayi_models.text.normalize import fold, has_han
from dayi_models.text.terms import split

_stemmed = cache(DefaultTokenizer(use_stemmer=True).tokenize)


@cache
def _tokens(text):
    return split(fold(text)) if has_han(text) else [token for word in text.split() for token in _stemmed(word)]


_scorer = RougeScorer(["rouge1", "rouge2"], tokenizer=SimpleNamespace(tokenize=_tokens))


def rouge(summary, references):
    """ROUGE-1 and ROUGE-2 as F1 in percent, each the mean over the references."""
    scores = [[score.fmeasure for score in _scorer.score(one, summary).values()] for one in references or [""]]
    return 100 * np.mean(scores, 0)
