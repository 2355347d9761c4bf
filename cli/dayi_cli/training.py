"""`dayi train`, for the readers and the RCNN."""

from dataclasses import dataclass, replace
from pathlib import Path

from dayi_cli.output import note, print_json, progress_bars, say
from dayi_models.bidaf import recipe as bidaf
from dayi_models.rcnn import paper
from dayi_models.reading import assessment, examples, recipe
from dayi_models.reading.reader import DESCRIPTION_FILE
from dayi_models.text.normalize import has_han
from dayi_runtime.errors import invalid
from dayi_services.knowledge.files.formats import read_file
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.thread_records import PairRecord

_FEWEST = 20


@dataclass(frozen=True)
class Training:
    model: str
    data: list[Path]
    output: Path
    epochs: int | None
    decoder: str


def train(training: Training, as_json: bool) -> None:
    for folder in training.data:
        if not folder.is_dir():
            raise invalid(f"{folder}: There is no such folder.")
    if training.model == "rcnn":
        scores = _train_rcnn(training)
    else:
        scores = _train_reader(training)
        note(f"Saved in {training.output}. To answer with it, set DAYI_READER to that folder.")
    if as_json:
        print_json(scores)
    else:
        for name, value in scores.items():
            say(f"{name:<24}{value:>6.1f}")


def _train_rcnn(training: Training) -> dict[str, float]:
    def pairs(name: str) -> list[paper.Pair]:
        found = (one.record for folder in training.data for one in read_file(Source.of_path(folder / name), []))
        pairs = [(record.a, record.b, record.duplicate) for record in found if isinstance(record, PairRecord)]
        if len(pairs) < _FEWEST:
            raise invalid(f"--data needs a {name} with at least {_FEWEST} rows of a, b and duplicate.")
        return pairs

    taught, tested = pairs("train.csv"), pairs("test.csv")
    with progress_bars() as progress:
        return paper.train_and_test(taught, tested, training.epochs or paper.EPOCHS, progress)


def _train_reader(training: Training) -> dict[str, float]:
    if (training.output / DESCRIPTION_FILE).exists():
        raise invalid(f"{training.output} already holds a reader. Choose another --output.")
    taught = examples.load(training.data, "train")
    if sum(bool(example.spans) for example in taught) < _FEWEST:
        raise invalid(f"--data needs at least {_FEWEST} answered questions, in .json or .jsonl files named *train*.")
    tested = examples.load(training.data, "test", "dev", "valid")
    if not tested:
        note("Note: --data has no file named *test*, *dev* or *valid*, so the scores are on the calibration examples.")
    training.output.mkdir(parents=True, exist_ok=True)

    is_chinese = sum(bool(has_han(example.question)) for example in taught) * 10 > len(taught)
    chosen = recipe.RECIPES["zh" if is_chinese else "en"]
    with progress_bars() as progress:
        if training.model == "bidaf":
            epochs = training.epochs or bidaf.EPOCHS
            reader = bidaf.train(taught, training.decoder, chosen.base, epochs, training.output, progress)
        else:
            chosen = replace(chosen, epochs=training.epochs or chosen.epochs)
            reader = recipe.train(chosen, taught, training.output, progress)
    return assessment.score(reader, tested or examples.hold_out(taught)[1])
