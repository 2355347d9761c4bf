"""BiDAF (Seo et al., 2017) with the tag decoder of 一种面向问答系统的多标签答案检索模型 (Li et al.).

Each word is a character CNN's output joined to a fixed word vector, through two highway layers and a BiLSTM.
Attention runs from the text to the question and back. A modelling BiLSTM reads the result, and two linear tags say
of each word whether it starts the answer and whether it ends it.
"""

import torch
from torch import Tensor, nn

from dayi_models.reading.inputs import CHARACTERS

HIDDEN = 100
_DROPOUT = 0.2
_RARE = -5.0  # About one word in 150 starts an answer, and tags that begin there learn sooner.


class _Highway(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change, self.gate = nn.Linear(width, width), nn.Linear(width, width)

    def forward(self, states: Tensor) -> Tensor:
        gate = torch.sigmoid(self.gate(states))
        return gate * torch.relu(self.change(states)) + (1 - gate) * states


class _BiLstm(nn.Module):
    """Reverses each row within its own length, so that padding is read last both ways. Packing is far slower."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.onward, self.back = nn.LSTM(width, HIDDEN, batch_first=True), nn.LSTM(width, HIDDEN, batch_first=True)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states, places = self.dropout(states), torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places).unsqueeze(-1)  # (batch, words, 1)
        back = self.back(states.gather(1, mirrored.expand_as(states)))[0]
        return torch.cat([self.onward(states)[0], back.gather(1, mirrored.expand_as(back))], -1)


class Bidaf(nn.Module):
    def __init__(self, word_vectors: Tensor) -> None:
        """Row 0 of the vectors is padding."""
        super().__init__()
        width = word_vectors.shape[1] + HIDDEN
        self.words = nn.Embedding.from_pretrained(word_vectors)
        self.letters = nn.Embedding(CHARACTERS, 8, padding_idx=0)
        self.spelling = nn.Conv1d(8, HIDDEN, 5)
        self.highways = nn.Sequential(_Highway(width), _Highway(width))
        self.context = _BiLstm(width)
        self.text_weight, self.question_weight = nn.Linear(2 * HIDDEN, 1), nn.Linear(2 * HIDDEN, 1)
        self.product_weight = nn.Parameter(torch.full((2 * HIDDEN,), 0.5))
        self.modelling, self.remodelling = _BiLstm(8 * HIDDEN), _BiLstm(2 * HIDDEN)
        self.tags = nn.Linear(10 * HIDDEN, 2)
        nn.init.constant_(self.tags.bias, _RARE)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(
        self, question_words: Tensor, question_letters: Tensor, text_words: Tensor, text_letters: Tensor
    ) -> Tensor:
        asked, read = question_words > 0, text_words > 0
        question = self.context(self._embed(question_words, question_letters), asked)  # (batch, J, 2d)
        text = self.context(self._embed(text_words, text_letters), read)  # (batch, T, 2d)
        aware = self._attend(text, read, question, asked)  # (batch, T, 8d)
        modelled = self.remodelling(self.modelling(aware, read), read)  # (batch, T, 2d)
        tags = self.tags(self.dropout(torch.cat([aware, modelled], -1)))  # (batch, T, 2)
        return torch.cat([torch.zeros_like(tags[:, :1]), tags], 1)  # "No answer" is a logit of 0: a threshold of 0.5.

    def _embed(self, words: Tensor, letters: Tensor) -> Tensor:
        spelt = self.dropout(self.letters(letters.flatten(0, 1))).transpose(1, 2)  # (batch * words, 8, letters)
        spelling = torch.relu(self.spelling(spelt)).amax(-1).reshape(words.shape[0], -1, HIDDEN)  # (batch, words, d)
        return torch.as_tensor(self.highways(torch.cat([spelling, self.words(words)], -1)))  # (batch, words, 2d)

    def _attend(self, text: Tensor, read: Tensor, question: Tensor, asked: Tensor) -> Tensor:
        similarity = (text * self.product_weight) @ question.transpose(1, 2)  # (batch, T, J)
        similarity = similarity + self.text_weight(text) + self.question_weight(question).transpose(1, 2)
        similarity = similarity.masked_fill(~asked.unsqueeze(1), -1e4)
        to_question = similarity.softmax(-1) @ question  # (batch, T, 2d)
        to_text = similarity.amax(-1).masked_fill(~read, -1e4).softmax(-1).unsqueeze(1) @ text  # (batch, 1, 2d)
        return torch.cat([text, to_question, text * to_question, text * to_text], -1)
