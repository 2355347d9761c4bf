"""The networks.

Yang, Ke, Yu and Yang, "A question similarity calculation method based on RCNN". A BiLSTM gives each word its left and
right context. These and the word go through a convolution with ReLU, and a max-pool makes the question's vector. Two
questions go through the same weights, and their cosine says how alike they are.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

_MASKED = -1e4


class Rcnn(nn.Module):
    def __init__(self, width: int, hidden: int, filters: int) -> None:
        super().__init__()
        # Two LSTMs, since a bidirectional one would start from the padding.
        self.left = nn.LSTM(width, hidden, batch_first=True)
        self.right = nn.LSTM(width, hidden, batch_first=True)
        self.state_width = width + 2 * hidden
        self.convolution = nn.Linear(self.state_width, filters)  # of width 1

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        """`words` is (texts, length, width), and `mask` is 1 for a word and 0 for the padding after the last."""
        return functional.normalize(self.features(self.in_context(words, mask), mask).max(1).values, dim=-1)

    def in_context(self, words: Tensor, mask: Tensor) -> Tensor:
        last = mask.sum(1, keepdim=True).long() - 1  # (texts, 1)
        mirror = (last - torch.arange(mask.shape[1], device=mask.device)).clamp(min=0).unsqueeze(-1)
        left = self.left(words)[0]  # (texts, length, hidden)
        right = self.right(words.gather(1, mirror.expand_as(words)))[0]
        return torch.cat([left, words, right.gather(1, mirror.expand_as(right))], -1)  # (texts, length, state)

    def features(self, states: Tensor, mask: Tensor) -> Tensor:
        features: Tensor = self.convolution(states).relu() * mask.unsqueeze(-1)  # (texts, length, filters)
        return features


class Student(nn.Module):
    """A narrow RCNN whose vector lies in an encoder's space.

    A max-pool forgets rare words, which are what tells questions apart, so a weighted sum of the words goes round it.
    """

    def __init__(self, width: int, narrow: int = 192, hidden: int = 48, filters: int = 512) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, narrow)
        self.rcnn = Rcnn(narrow, hidden, filters)
        self.weigh = nn.Linear(self.rcnn.state_width, 1)
        self.from_features = nn.Linear(2 * filters, width, bias=False)
        self.from_words = nn.Linear(width, width)
        nn.init.normal_(self.from_features.weight, std=0.002)
        nn.init.eye_(self.from_words.weight)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        return self.read(words, mask)[0]

    def read(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The unit vectors, and the words in their context."""
        states = self.rcnn.in_context(self.narrow(words), mask)
        features = self.rcnn.features(states, mask)
        weights = functional.softplus(self.weigh(states)).transpose(1, 2) * mask.unsqueeze(1)  # (texts, 1, length)
        weights = functional.normalize(weights, dim=-1)
        pooled = torch.cat([features.max(1).values, (weights @ features)[:, 0]], -1)  # (texts, 2 × filters)
        vectors = self.from_features(pooled) + self.from_words((weights @ words)[:, 0])  # (texts, width)
        return functional.normalize(vectors, dim=-1), states


class Twins(nn.Module):
    """A student over both questions of a pair, and a head that looks at each word's match in the other question."""

    def __init__(self, student: Student, hidden: int = 128) -> None:
        super().__init__()
        self.student = student
        self.project = nn.Linear(student.rcnn.state_width, hidden)
        self.compare_words = nn.Linear(3 * hidden + 2, hidden)
        self.compare_vectors = nn.Linear(2 * student.from_words.out_features, hidden)
        self.decide = nn.Sequential(nn.Dropout(0.1), nn.Linear(5 * hidden + 1, hidden), nn.ReLU(), nn.Linear(hidden, 1))

    def forward(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For `words` of (pairs, 2, length, width): the log-odds of a duplicate, the cosine, and the vectors."""
        vectors, states = self.student.read(words.flatten(0, 1), mask.flatten(0, 1))
        vectors = vectors.reshape(words.shape[0], 2, -1)
        own = self.project(states).reshape(words.shape[0], 2, words.shape[2], -1)  # (pairs, 2, length, hidden)
        other, in_other = own.flip(1), mask.flip(1).unsqueeze(2)

        units = functional.normalize(words.detach(), dim=-1)
        likeness = units @ units.flip(1).transpose(2, 3)  # (pairs, 2, length, length)
        closest = (likeness * in_other).max(-1, keepdim=True).values  # (pairs, 2, length, 1)
        attention = own @ other.transpose(2, 3) / self.project.out_features**0.5 + 8 * likeness
        aligned = (attention + _MASKED * (1 - in_other)).softmax(-1) @ other  # (pairs, 2, length, hidden)
        # The factors here and below bring each input to about the same size.
        signs = [own * (1 - closest), (own - aligned).abs(), own * aligned, 3 * closest, (closest > 0.98).float()]
        compared = self.compare_words(torch.cat(signs, -1)).relu() * mask.unsqueeze(-1)
        sides = torch.cat([compared.max(2).values, compared.sum(2) / mask.sum(2, keepdim=True)], -1)

        a, b = vectors[:, 0], vectors[:, 1]
        cosine = (a * b).sum(-1)  # (pairs,)
        overall = self.compare_vectors(torch.cat([20 * (a - b).abs(), 100 * a * b], -1)).relu()
        # Nothing here depends on which question comes first.
        joined = [sides.sum(1), (sides[:, 0] - sides[:, 1]).abs(), overall, 10 * (cosine.unsqueeze(-1) - 0.7)]
        return self.decide(torch.cat(joined, -1))[:, 0], cosine, vectors
