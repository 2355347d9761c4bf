"""Tunes a copy of the encoder to tell a bot's entries apart, and to imitate a larger encoder."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from dayi_models.arrays import Floats, Ints, Mask
from dayi_models.balance import head_starts
from dayi_models.batches import lengths_of
from dayi_models.descent import descend
from dayi_models.encoder import catalog
from dayi_models.encoder.convert import save_network
from dayi_models.encoder.encoder import Encoder
from dayi_models.encoder.network import SentenceVectors
from dayi_models.faq.content import Entry, without
from dayi_models.faq.release import Manifest as QuickManifest
from dayi_models.faq.release import Trial, load_phrasings
from dayi_models.pretrained import fetch
from dayi_models.progress import Progress
from dayi_models.specialist.contest import Contest, Verdict
from dayi_models.specialist.lessons import Lesson, lessons, material
from dayi_models.specialist.release import DIRECTIONS_FILE, NETWORK_FILE, Manifest, marks
from dayi_models.specialist.teacher import teacher_vectors
from dayi_models.text.normalize import fold

_EPOCHS = 8
_MOST_WORK = 5.3e12  # word pieces times the weights that each goes through: about five minutes on two cores
_BEFORE_THE_CONTEST = 0.7  # of the texts
_RATE = 3e-4
_SHARPNESS = 12
_SMOOTHING = 0.1
_IMITATION_WEIGHT = 45


class _Loss(nn.Module):
    """A softmax over a direction for each entry, in which an entry's nearest rivals weigh most."""

    def __init__(self, vectors: Floats, owners: Ints, taught: Floats | None) -> None:
        super().__init__()
        general, self.owners = torch.from_numpy(vectors), torch.from_numpy(owners)
        self.directions = nn.Parameter(functional.normalize(self._sums(general - general.mean(0))))
        self.starts, self.targets = head_starts(owners), None
        if taught is not None:
            # What the teacher has not read is taken to be like the rest of its entry.
            read, targets = torch.from_numpy(taught.any(1)), torch.from_numpy(taught)
            self.targets = torch.where(read[:, None], targets, self._sums(targets)[self.owners])
            scatter = general[read].T @ general[read] + torch.eye(general.shape[1])
            self.to_teacher = nn.Parameter(torch.linalg.solve(scatter, general[read].T @ targets[read]).contiguous())

    def _sums(self, rows: Tensor) -> Tensor:
        return torch.zeros(int(self.owners[-1]) + 1, rows.shape[1]).index_add(0, self.owners, rows)

    def unit_directions(self) -> Floats:
        return functional.normalize(self.directions).detach().numpy()

    def forward(self, vectors: Tensor, rows: Tensor) -> Tensor:
        logits = _SHARPNESS * vectors @ functional.normalize(self.directions).T  # (batch, entries)
        loss = functional.cross_entropy(logits + self.starts, self.owners[rows], label_smoothing=_SMOOTHING)
        if self.targets is None:
            return loss
        imitation = functional.cosine_similarity(vectors @ self.to_teacher, self.targets[rows])
        return loss + _IMITATION_WEIGHT * (1 - imitation.mean())


def build_release(
    entries: Sequence[Entry], answers: Mapping[str, str], encoder: str, quick: Path, folder: Path, report: Progress
) -> None:
    """`quick` is the release of the same entries. A specialist that loses gets a manifest and nothing else."""
    entries = sorted(entries, key=lambda entry: (entry.fingerprint, entry.id))
    ids, contest = [entry.id for entry in entries], Contest(Trial.load(quick).outcomes)
    readable = {id: answer for id, answer in answers.items() if catalog.can_read(encoder, answer)}
    texts, owners, turns = material(without(entries, QuickManifest.load(quick).set_aside), readable)
    folded, known, general = list(map(fold, texts)), load_phrasings(quick), Encoder(catalog.cache_folder(encoder))
    stored = {text: vector for text, (_, vector) in known.items() if vector is not None}
    vectors = np.array([stored[text] if text in stored else general.encode(fold(text)) for text in texts])
    loss = _Loss(vectors, owners, teacher_vectors(encoder, folded, vectors, owners, report))
    network = SentenceVectors(fetch(encoder, "encoder", report))

    rows = np.repeat(np.arange(len(texts)), turns)
    is_held_out = np.isin(folded, contest.questions)[rows]
    verdict = _tune(network, loss, network.tokenize(folded), rows, is_held_out, contest, ids, report)
    manifest = Manifest(encoder, {entry.id: marks(entry) for entry in entries}, *verdict)
    if manifest.wins:
        np.save(folder / DIRECTIONS_FILE, loss.unit_directions())
        save_network(network, folder / NETWORK_FILE, partial(general.with_network, folder / NETWORK_FILE))
    manifest.save(folder)


def _tune(
    network: SentenceVectors,
    loss: _Loss,
    tokens: Sequence[Ints],
    rows: Ints,
    is_held_out: Mask,
    contest: Contest,
    ids: Sequence[str],
    report: Progress,
) -> Verdict:
    """First without the held-out phrasings. If it wins on those, it goes on with them, twice over to catch up."""
    network.transformer.get_input_embeddings().requires_grad_(False)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    work = sum(weight.numel() for weight in weights) * lengths_of(tokens)[rows].mean()
    count = min(_EPOCHS * len(rows), int(_MOST_WORK / work))
    first, size = int(_BEFORE_THE_CONTEST * count), 64 if count > 20_000 else 32
    owners, random = loss.owners.numpy(), np.random.default_rng(0)
    before = list(lessons(tokens, owners, rows[~is_held_out], first, size, random))
    after = list(lessons(tokens, owners, np.repeat(rows, 1 + is_held_out), count - first, size, random))
    verdict = Verdict([], 0, math.inf)

    def learn(lesson: Lesson) -> Tensor:
        return loss.forward(network.of_batch(lesson.texts, np.arange(len(lesson.rows))), torch.from_numpy(lesson.rows))

    def losses() -> Iterator[Tensor]:
        nonlocal verdict
        yield from map(learn, before)
        directions = dict(zip(ids, loss.unit_directions(), strict=True))
        verdict = contest.judge(network.encode_all(contest.questions), directions)
        if verdict.loss_with < verdict.loss_without:
            yield from map(learn, after)

    def clip(*_: object) -> None:
        nn.utils.clip_grad_norm_(weights, 1, foreach=True)

    optimizer = torch.optim.Adam([*weights, *loss.parameters()], _RATE, (0.9, 0.98), fused=True)
    optimizer.register_step_pre_hook(clip)
    descend(losses(), len(before) + len(after), [optimizer], partial(report, "Tuning the encoder"))
    return verdict
