"""Trains an adapter and a tag decoder over a hub model. The readers that ship with Dayi were made by this."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer

from dayi_models.pretrained import fetch, load_tokenizer
from dayi_models.progress import Progress
from dayi_models.reading.assessment import calibrate
from dayi_models.reading.examples import Example, hold_out
from dayi_models.reading.inputs import TransformerInputs
from dayi_models.reading.network import TransformerReader
from dayi_models.reading.practice import Practice
from dayi_models.reading.reader import ADAPTER_FILE, UNFITTED, Description, Reader
from dayi_models.reading.training import CHECKPOINT_FILE, DEVICE, TorchNetwork, Trainer, pointer_loss, tag_loss

_WARM_UP = 0.05
_RANK = 32


@dataclass(frozen=True)
class Recipe:
    base: str
    layers: int
    epochs: int
    rate: float
    misses: float  # unanswerable examples made for each answerable one
    restyled: float  # the share of questions turned into yes-or-no questions or keywords


RECIPES = {
    "en": Recipe("distilbert/distilbert-base-cased-distilled-squad", 6, epochs=2, rate=2e-4, misses=0.35, restyled=0.3),
    "zh": Recipe("google-bert/bert-base-multilingual-cased", 10, epochs=3, rate=4e-4, misses=0.45, restyled=0.15),
}


def train(recipe: Recipe, examples: Sequence[Example], output: Path, report: Progress) -> Reader:
    torch.manual_seed(0)
    source = fetch(recipe.base, "reader", report)
    tokenizer, model = load_tokenizer(source), TransformerReader(source, recipe.layers)
    model.adapt(_RANK)
    model.to(DEVICE)
    taught, held = hold_out(examples)
    trainer = Trainer(
        model,
        tokenizer,
        TransformerInputs(tokenizer),
        # Tags alone learn slowly from one true token in hundreds, so a softmax over places helps them.
        lambda logits, targets: tag_loss(logits, targets) + pointer_loss(logits, targets),
        torch.optim.AdamW(model.adapter().values(), weight_decay=0),
        batch=32,
        rate=lambda done: recipe.rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)),
        half_precision=True,
    )
    practice = Practice(taught, tokenizer, recipe.misses, recipe.restyled)
    trainer.fit(practice.draw, recipe.epochs, output / CHECKPOINT_FILE, report)
    save_file({name: weight.detach().half().cpu() for name, weight in model.adapter().items()}, output / ADAPTER_FILE)
    model.merge()
    description = Description("transformer", UNFITTED, recipe.base, recipe.layers, _RANK)
    return finish(model, tokenizer, description, held, output)


def finish(
    model: torch.nn.Module, tokenizer: Tokenizer, description: Description, held: Sequence[Example], output: Path
) -> Reader:
    """Calibrates on the held-out articles, and writes the description, which marks the folder as complete."""
    network = TorchNetwork(model)
    description.calibration = calibrate(Reader(network, tokenizer, description), tokenizer, held)
    description.save(output)
    (output / CHECKPOINT_FILE).unlink()
    return Reader(network, tokenizer, description)
