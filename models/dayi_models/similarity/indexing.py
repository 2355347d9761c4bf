"""Turns an archive's questions into vectors and an index."""

import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dayi_models.progress import Progress
from dayi_models.rcnn.inference import STUDENT_FILE, StudentEncoder
from dayi_models.similarity.space import VECTORS_FILE, Space
from dayi_models.text.normalize import fold

EXACT_UP_TO = 50_000
# Distilling takes as long as encoding this many would, so a smaller archive keeps the encoder's own vectors.
STUDENT_FROM = 40_000
_DISTILLED = 20_000
_EPOCHS = 4
_FEW = 100
_CHUNK = 32_768


class Earlier(NamedTuple):
    """A release with the same encoder."""

    folder: Path
    questions: Iterable[str]
    trained_on: int


def index_questions(
    questions: Sequence[str], space: Space, earlier: Earlier | None, folder: Path, report: Progress
) -> int:
    """Returns how many questions there were when the student was distilled, or 0 if there is none."""
    wants_student = bool(space.name) and len(questions) >= STUDENT_FROM
    if earlier and (wants_student != bool(earlier.trained_on) or 0 < 2 * earlier.trained_on < len(questions)):
        earlier = None
    if wants_student and earlier:
        shutil.copy(earlier.folder / STUDENT_FILE, folder)
    elif wants_student:
        _distil(questions, space, folder, report)
    _write_vectors(questions, space, earlier, folder, report)

    if len(questions) > EXACT_UP_TO:
        report("Building the index", 0)
        # In a process of its own. On macOS, FAISS and torch each bring an OpenMP runtime, and the two crash together.
        folders = [folder, earlier.folder] if earlier else [folder]
        subprocess.run([sys.executable, "-P", "-m", "dayi_models.similarity.ivf", *folders], check=True)
        report("Building the index", 1)
    return earlier.trained_on if earlier else len(questions) * wants_student


def _distil(questions: Sequence[str], space: Space, folder: Path, report: Progress) -> None:
    from dayi_models.rcnn import training

    places = np.random.default_rng(0).permutation(len(questions))[:_DISTILLED]
    sample = [fold(questions[place]) for place in places.tolist()]
    vectors = space.vectors(sample, partial(report, "Encoding a sample"))
    student = training.distil(space.pieces, [space.pieces.of(text) for text in sample], vectors, _EPOCHS, report)
    training.save_student(student, folder)


def _write_vectors(
    questions: Sequence[str], space: Space, earlier: Earlier | None, folder: Path, report: Progress
) -> None:
    encode = StudentEncoder(folder, space.pieces).encode_all if (folder / STUDENT_FILE).exists() else None
    known = {question: place for place, question in enumerate(earlier.questions)} if earlier else {}
    stored = np.load(earlier.folder / VECTORS_FILE, mmap_mode="r") if earlier else np.zeros((0, space.width))
    np.lib.format.open_memmap(folder / VECTORS_FILE, "w+", np.float16, (len(questions), space.width))
    for start in range(0, len(questions), _CHUNK):
        # Mapped anew each time, so that what has been written does not stay in memory.
        chunk, rows = (
            questions[start : start + _CHUNK],
            np.load(folder / VECTORS_FILE, mmap_mode="r+")[start : start + _CHUNK],
        )
        places = np.array([known.get(question, -1) for question in chunk])
        rows[places >= 0] = stored[places[places >= 0]]

        def advance(done: float, start: int = start, size: int = len(chunk)) -> None:
            report("Indexing questions", (start + done * size) / len(questions))

        rows[places < 0] = space.vectors([fold(text) for text in chunk if text not in known], advance, encode)


def usual_cosine(folder: Path) -> float:
    """The mean over all pairs of the archive's questions, drawn towards 0 when they are few."""
    vectors = np.load(folder / VECTORS_FILE, mmap_mode="r")
    sample = vectors[:: len(vectors) // _CHUNK + 1].astype(np.float32)
    return float(np.square(sample.mean(0)).sum() * len(sample) / (len(sample) + _FEW))
