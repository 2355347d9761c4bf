"""Calibrates a trained reader, and scores it."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from dayi_models.faq.fitting import fit_curve
from dayi_models.reading.examples import Example
from dayi_models.reading.reader import Calibration, Reader
from dayi_models.reading.scoring import exact_match, f1

_THRESHOLD = 0.5


def calibrate(reader: Reader, examples: Iterable[Example]) -> Calibration:
    """A quote counts as right when it overlaps the answer, since it is shown within its sentence."""
    signs, right = [], []
    for example in examples:
        for span in reader.spans(example.question, example.text)[:1]:
            signs.append([span.tag, span.odds, 1])
            right.append(any(span.start < end and start < span.end for start, end in example.spans))
    return Calibration(*(round(weight, 4) for weight in fit_curve(signs, right)))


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
