"""The network, after DUM (DOI 10.3233/JIFS-200729), of which only the abstract was at hand.

An LSTM reads the questions that a person last answered, and its state is their short-term interest. A feed-forward
network reads how active they are and how their answers fared, overall and on similar questions, which is their
expertise. The two are joined into corrections to two prior scores: who will answer, and who is to be trusted.
"""

import torch
from torch import Tensor, nn

_HIDDEN = 32


class Interest(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width + 3, _HIDDEN)
        self.lstm = nn.LSTM(_HIDDEN, _HIDDEN, batch_first=True)

    def forward(self, latest: Tensor) -> Tensor:
        """From (people, steps, width + 3) to (people, hidden)."""
        state: Tensor = self.lstm(self.narrow(latest))[0][:, -1]
        return state


class Expertise(nn.Module):
    def __init__(self, width: int, standing: int, affinity: int) -> None:
        super().__init__()
        self.subject = nn.Linear(width, _HIDDEN, bias=False)
        self.of_standing = nn.Linear(standing, _HIDDEN)
        self.of_affinity = nn.Linear(affinity, _HIDDEN, bias=False)
        self.scores = nn.Linear(_HIDDEN, 2, bias=False)
        self.interest_share = nn.Parameter(torch.tensor([0.1, 0.0]))
        nn.init.zeros_(self.scores.weight)  # It starts as the prior.

    def forward(self, question: Tensor, interest: Tensor, standing: Tensor, affinity: Tensor) -> Tensor:
        """`question` is (questions, width), and the others are (questions, people, …). Gives (questions, people, 2)."""
        drawn = interest @ self.subject(question).unsqueeze(-1)  # (questions, people, 1)
        expertise = (self.of_standing(standing) + self.of_affinity(affinity)).relu()  # (questions, people, hidden)
        scores: Tensor = self.scores(expertise) + drawn * self.interest_share
        return scores
