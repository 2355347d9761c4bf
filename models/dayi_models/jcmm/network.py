"""JCMM and JCMMC, from 联合分类与匹配的FAQ问答模型 (a joint model of classification and matching for FAQs).

A classifier and a matching head share one embedding table. The classifier pools a question's embeddings and
applies a linear layer (equations 8 to 10). The head scores a question U against a standard question S as
sigmoid(W·|U - S| + b) (equation 7). JCMMC first lets the two attend to each other, and joins the result to
the embeddings (equations 1 to 6).

A text is a bag: token ids and their pooling weights, in which padding weighs 0.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Jcmm(nn.Module):
    def __init__(self, tokens: int, entries: int, width: int, co_attention: bool, random: torch.Generator) -> None:
        super().__init__()
        # The last row stands for every unknown token, and stays zero.
        self.embedding = nn.Embedding(tokens + 1, width, sparse=True)
        with torch.no_grad():
            self.embedding.weight.normal_(std=0.01, generator=random)[-1] = 0
        self.classifier = seeded_linear(width, entries, random)
        self.head = seeded_linear(width * (2 if co_attention else 1), 1, random)
        self.co_attention = co_attention

    def pool(self, ids: Tensor, weights: Tensor) -> Tensor:
        """(texts, tokens) to (texts, width)."""
        if not self.training:
            return torch.matmul(weights.unsqueeze(1), self.embedding(ids).float()).squeeze(1)
        # The same sum without the padding, which is several times quicker but has no ONNX operator.
        present = weights > 0
        lengths = present.sum(1)
        return functional.embedding_bag(
            ids[present],
            self.embedding.weight,
            lengths.cumsum(0) - lengths,
            mode="sum",
            sparse=True,
            per_sample_weights=weights[present],
        )

    def match(self, question: Tensor, standard: Tensor) -> Tensor:
        """Pooled (pairs, ..., width) on each side, to scores between 0 and 1, (pairs, ...)."""
        return torch.sigmoid(self.head((question - standard).abs())).squeeze(-1)

    def match_bags(self, ids: Tensor, weights: Tensor, standard_ids: Tensor, standard_weights: Tensor) -> Tensor:
        """Two bags, (pairs or 1, m) and (pairs, s), to scores (pairs,)."""
        question, standard = self.pool(ids, weights), self.pool(standard_ids, standard_weights)
        if not self.co_attention:
            return self.match(question, standard)
        u, s = self.embedding(ids).float(), self.embedding(standard_ids).float()  # (pairs, m or s, width)
        affinity = u @ s.transpose(1, 2)  # (pairs, m, s)
        u_attends = _attend(affinity, weights, standard_weights, s)  # (pairs, width)
        s_attends = _attend(affinity.transpose(1, 2), standard_weights, weights, u)  # (pairs, width)
        return self.match(
            torch.cat([s_attends, question.expand_as(standard)], -1), torch.cat([u_attends, standard], -1)
        )


def seeded_linear(inputs: int, outputs: int, random: torch.Generator) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.uniform_(layer.weight, -(inputs**-0.5), inputs**-0.5, random)
    nn.init.zeros_(layer.bias)
    return layer


def _attend(affinity: Tensor, weights: Tensor, other_weights: Tensor, other: Tensor) -> Tensor:
    """What each token finds in the other text, pooled over the tokens."""
    attention = affinity.masked_fill(other_weights.unsqueeze(1) == 0, -1e9).softmax(-1)  # (pairs, own, other)
    return (weights.unsqueeze(1) @ attention @ other).squeeze(1)
