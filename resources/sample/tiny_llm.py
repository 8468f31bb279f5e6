"""The model of etscope's sample: a small language model with a KV cache. Its weights are random."""

import torch
from torch import Tensor, nn
from torch.nn import functional

VOCABULARY = 128
CONTEXT = 128
WIDTH = 64
HEADS = 4
LAYERS = 3


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.output = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(4))
        self.register_buffer("keys", torch.zeros(1, HEADS, CONTEXT, WIDTH // HEADS))
        self.register_buffer("values", torch.zeros(1, HEADS, CONTEXT, WIDTH // HEADS))

    def forward(self, x: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        def by_head(tensor: Tensor) -> Tensor:
            return tensor.unflatten(2, (HEADS, -1)).transpose(1, 2)

        self.keys[:, :, positions] = by_head(self.key(x))
        self.values[:, :, positions] = by_head(self.value(x))
        query = by_head(self.query(x))
        attended = functional.scaled_dot_product_attention(query, self.keys, self.values, mask)
        return self.output(attended.transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.up = nn.Linear(WIDTH, 3 * WIDTH)
        self.down = nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        return self.down(functional.gelu(self.up(x)))


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(WIDTH)
        self.attention = Attention()
        self.feed_forward_norm = nn.LayerNorm(WIDTH)
        self.feed_forward = FeedForward()

    def forward(self, x: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        x = x + self.attention(self.attention_norm(x), positions, mask)
        return x + self.feed_forward(self.feed_forward_norm(x))


class TinyLlm(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.token_embedding = nn.Embedding(VOCABULARY, WIDTH)
        self.position_embedding = nn.Embedding(CONTEXT, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, VOCABULARY, bias=False)
        self.register_buffer("causal_mask", torch.full((CONTEXT, CONTEXT), -torch.inf).triu(1))

    def forward(self, tokens: Tensor, positions: Tensor) -> Tensor:
        """Adds the tokens to the cache at these positions, and scores the token that follows them."""
        mask = self.causal_mask.index_select(0, positions)
        x = self.token_embedding(tokens) + self.position_embedding(positions)
        for layer in self.layers:
            x = layer(x, positions, mask)
        return self.head(self.norm(x[:, -1:]))
