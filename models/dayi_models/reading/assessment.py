"""Calibrates a trained reader, and scores it."""

from collections.abc import Sequence
from statistics import fmean

from tokenizers import Tokenizer

from dayi_models.faq.fitting import fit_curve
from dayi_models.reading.examples import Example
from dayi_models.reading.practice import Practice
from dayi_models.reading.reader import UNFITTED, Calibration, Reader
from dayi_models.reading.scoring import exact_match, f1

_THRESHOLD = 0.5
_MISSES = 0.3
_ONE_TRAP_IN = 5


def calibrate(reader: Reader, tokenizer: Tokenizer, held: Sequence[Example]) -> Calibration:
    """A quote counts as right when it overlaps the answer, since it is shown within its sentence."""
    answerable = [example for example in held if example.spans]
    # SQuAD's unanswerable questions were written to trap a reader. Customers ask fewer of that kind.
    traps = [example for example in held if not example.spans][::_ONE_TRAP_IN]
    signs, right = [], []
    for example in Practice(answerable + traps, tokenizer, _MISSES, restyled=0).draw(0):
        for span in reader.spans(example.question, example.text)[:1]:
            signs.append([span.tag, span.odds, 1])
            right.append(any(span.start < end and start < span.end for start, end in example.spans))
    if not signs:
        return UNFITTED
    weights = fit_curve(signs, right)
    if weights[0] < 0:  # The two scores nearly agree, and weak tags must never raise a confidence.
        weights = [0, *fit_curve([row[1:] for row in signs], right)]
    if weights[1] <= 0:  # So few examples were held out that they would put the worst span first.
        return UNFITTED
    return Calibration(*(round(weight, 4) for weight in weights))


def score(reader: Reader, examples: Sequence[Example]) -> dict[str, float]:
    """In per cent. Exact match and F1 are of the best span for each answerable question, however unsure."""

    def best(question: str, text: str) -> tuple[str, bool]:
        answers = reader.read(question, text)
        return (
            (text[answers[0].start : answers[0].end], answers[0].confidence >= _THRESHOLD) if answers else ("", False)
        )

    answerable = [example for example in examples if example.spans]
    found = [(*best(example.question, example.text), example.answers) for example in answerable]
    half = len(answerable) // 2
    others = zip(answerable, answerable[half:] + answerable[:half], strict=True)
    columns: dict[str, Sequence[float]] = {
        "exact_match": [exact_match(quote, answers) for quote, _, answers in found],
        "f1": [f1(quote, answers) for quote, _, answers in found],
        "answered": [sure for _, sure, _ in found],
        "unrelated_refused": [not best(one.question, other.text)[1] for one, other in others if one.text != other.text],
        "unanswerable_refused": [not best(one.question, one.text)[1] for one in examples if not one.spans],
    }
    return {name: round(100 * fmean(values), 1) for name, values in columns.items() if values}
