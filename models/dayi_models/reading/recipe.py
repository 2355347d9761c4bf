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
_ONE_TRAP_IN = 5


@dataclass(frozen=True)
class Recipe:
    base: str
    layers: int
    epochs: int
    rate: float
    batch: int = 32
    window: int = 320
    rank: int = 32
    misses: float = 0.45  # unanswerable examples made for each answerable one
    restyled: float = 0.15  # the share of questions turned into yes-or-no questions or keywords


RECIPES = {
    "en": Recipe("distilbert/distilbert-base-cased-distilled-squad", layers=6, epochs=3, rate=3e-4),
    "zh": Recipe("google-bert/bert-base-multilingual-cased", layers=8, epochs=3, rate=4e-4),
}


def train(recipe: Recipe, examples: Sequence[Example], output: Path, report: Progress) -> Reader:
    torch.manual_seed(0)
    source = fetch(recipe.base, "reader", report)
    tokenizer, model = load_tokenizer(source), TransformerReader(source, recipe.layers)
    model.adapt(recipe.rank)
    model.to(DEVICE)
    taught, held = hold_out(examples)
    trainer = Trainer(
        model,
        tokenizer,
        TransformerInputs(tokenizer),
        # Tags alone learn slowly from one true token in hundreds, so a softmax over places helps them.
        lambda logits, targets: tag_loss(logits, targets) + pointer_loss(logits, targets),
        torch.optim.AdamW(model.adapter().values(), weight_decay=0),
        batch=recipe.batch,
        window=recipe.window,
        rate=lambda done: recipe.rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)),
        half_precision=True,
    )
    practice = Practice(taught, tokenizer, recipe.misses, recipe.restyled)
    trainer.fit(practice.draw, recipe.epochs, output / CHECKPOINT_FILE, report)
    save_file({name: weight.detach().half().cpu() for name, weight in model.adapter().items()}, output / ADAPTER_FILE)
    model.merge()
    description = Description("transformer", UNFITTED, recipe.base, recipe.layers, recipe.rank)
    return finish(model, tokenizer, description, held, output)


def finish(
    model: torch.nn.Module, tokenizer: Tokenizer, description: Description, held: Sequence[Example], output: Path
) -> Reader:
    """Calibrates on the held-out articles, and writes the description, which marks the folder as complete."""
    network = TorchNetwork(model)
    answerable = [example for example in held if example.spans]
    # SQuAD's unanswerable questions were written to trap a reader. Customers ask fewer of that kind.
    traps = [example for example in held if not example.spans][::_ONE_TRAP_IN]
    trials = Practice(answerable + traps, tokenizer, misses=0.5, restyled=0).draw(0)
    description.calibration = calibrate(Reader(network, tokenizer, description), trials)
    description.save(output)
    (output / CHECKPOINT_FILE).unlink()
    return Reader(network, tokenizer, description)
