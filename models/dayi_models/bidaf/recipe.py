"""Trains BiDAF with the paper's settings, and exports it as a folder that DAYI_READER can name."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from dayi_models.bidaf.network import Bidaf
from dayi_models.bidaf.vocabulary import word_vectors
from dayi_models.export import export_onnx
from dayi_models.pretrained import fetch, load_tokenizer
from dayi_models.progress import Progress
from dayi_models.reading.examples import Example, hold_out
from dayi_models.reading.inputs import bidaf_inputs
from dayi_models.reading.network import TransformerReader
from dayi_models.reading.practice import Practice
from dayi_models.reading.reader import NETWORK_FILE, TOKENIZER_FILE, UNFITTED, Description, Reader
from dayi_models.reading.recipe import finish
from dayi_models.reading.training import CHECKPOINT_FILE, DEVICE, Trainer, pointer_loss, tag_loss
from dayi_models.reading.windows import cut

EPOCHS = 16
_LOSSES = {"tag": tag_loss, "pointer": pointer_loss}
_RATE = 0.5
_DECAY = 0.999


def train(
    examples: Sequence[Example], decoder: str, vectors_from: str, epochs: int, output: Path, report: Progress
) -> Reader:
    torch.manual_seed(0)
    source = fetch(vectors_from, "reader", report)
    table = TransformerReader(source, layers=1).transformer.get_input_embeddings().weight.detach()
    texts = {text for example in examples for text in (example.question, example.text)}
    tokenizer, vectors = word_vectors(texts, load_tokenizer(source), table)
    model = Bidaf(vectors).to(DEVICE)
    average = torch.optim.swa_utils.AveragedModel(model, DEVICE, _moving_average)
    taught, held = hold_out(examples)
    # The paper's data has no unanswerable questions. A few easy ones teach it to stay silent.
    practice = Practice([example for example in taught if example.spans], tokenizer, misses=0.1, restyled=0)
    optimizer = torch.optim.Adadelta(model.parameters(), rho=0.95)
    trainer = Trainer(model, tokenizer, bidaf_inputs, _LOSSES[decoder], optimizer, 60, lambda _: _RATE, average=average)
    trainer.fit(practice.draw, epochs, output / CHECKPOINT_FILE, report)

    example = bidaf_inputs(cut(tokenizer, "who is it for?", "the tea is for you and for me."))
    tensors = {name: torch.from_numpy(array) for name, array in example.items()}
    export_onnx(average.module.cpu(), tensors, ["logits"], output / NETWORK_FILE)
    tokenizer.save(str(output / TOKENIZER_FILE))
    return finish(average.module.to(DEVICE), tokenizer, Description("bidaf", UNFITTED), held, output)


def _moving_average(average: Tensor, current: Tensor, steps: Tensor | int) -> Tensor:
    """The decay starts low, so that a short run is not dominated by its random start."""
    return average.lerp(current, torch.as_tensor(9 / (10 + steps)).clamp(min=1 - _DECAY))
