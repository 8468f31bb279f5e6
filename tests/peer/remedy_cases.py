"""Models that each have one problem that etscope gives advice on, at sizes that real layers have."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional


class Between(nn.Module):
    """Puts a function between two layers that XNNPACK takes."""

    def __init__(self, first: nn.Module, function: Callable[[Tensor], Tensor], last: nn.Module) -> None:
        super().__init__()
        self.first, self.function, self.last = first, function, last

    def forward(self, x: Tensor) -> Tensor:
        return self.last(self.function(self.first(x)))


class Cache(nn.Module):
    """Keeps one token's keys among those of 1,024 tokens, and attends to them all."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(4, 1024, 128))
        self.register_buffer("position", torch.tensor([5]))

    def forward(self, x: Tensor) -> Tensor:
        key = x.view(4, 1, 128)
        self.keys[:, self.position] = key
        return torch.bmm(torch.bmm(key, self.keys.mT).softmax(-1), self.keys).view(x.shape)


class Positions(nn.Module):
    """Adds a learned table of positions, resized to the image, as vision transformers do."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(1, 32, 14, 14))

    def forward(self, x: Tensor) -> Tensor:
        return x + functional.interpolate(self.table, x.shape[2:], mode="bicubic")


class TiedEmbedding(nn.Module):
    """Looks tokens up on the CPU, and scores them with the same table in the delegate."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Embedding(8192, 128)
        self.mix = nn.Linear(128, 128)

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(self.mix(self.table((1000 * x.abs()).long())), self.table.weight)


def in_mlp(function: Callable[[Tensor], Tensor], width: int = 512, result: int = 512) -> nn.Module:
    return Between(nn.Linear(128, width), function, nn.Linear(result, 128))


def in_convnet(function: Callable[[Tensor], Tensor], result: int = 32) -> nn.Module:
    return Between(nn.Conv2d(16, 32, 3, padding=1), function, nn.Conv2d(result, 16, 1))


def heads(x: Tensor) -> list[Tensor]:
    return [x[..., start : start + 128].view(1, -1, 4, 32).transpose(1, 2) for start in (0, 128, 256)]


def attend(x: Tensor, **options: object) -> Tensor:
    query, key, value = heads(x)
    if options.get("enable_gqa"):
        key, value = key[:, :2], value[:, :2]
    result = functional.scaled_dot_product_attention(query, key, value, **options)
    return result.transpose(1, 2).flatten(2)


def multiply(x: Tensor) -> Tensor:
    query, key, value = heads(x)
    return ((query @ key.mT).softmax(-1) @ value).transpose(1, 2).flatten(2)


def gelu(x: Tensor) -> Tensor:
    return 0.5 * x * (1.0 + torch.tanh(0.7978845608 * (x + 0.044715 * torch.pow(x, 3.0))))


def convnet() -> nn.Module:
    return Between(nn.Conv2d(16, 32, 3, padding=1), nn.Conv2d(32, 64, 3, padding=1), nn.Conv2d(64, 8, 1))


def mlp() -> nn.Module:
    return in_mlp(nn.Linear(2048, 2048), 2048, 2048)


def weight_normed() -> nn.Module:
    return in_convnet(nn.utils.parametrizations.weight_norm(nn.Conv2d(32, 32, 3)))


TOKENS = (1, 128, 128)
IMAGE = (1, 16, 56, 56)
# Hides the last quarter of the keys from every query.
PADDING = (torch.arange(128) < 96).view(1, 1, 1, 128)


@dataclass(frozen=True)
class Case:
    name: str
    # The `cause` of the advice that it must get.
    cause: str
    model: Callable[[], nn.Module]
    shape: tuple[int, ...]
    delegated: bool = True
    quantised: bool = False
    # A module that the quantiser passes over.
    left_in_float: str | None = None


def attention_with(**options: object) -> Callable[[], nn.Module]:
    return lambda: in_mlp(lambda x: attend(x, **options), 384, 128)


# Their changes are offered for quantised models too, so each is also tried on one.
IN_ANY_MODEL = [
    Case("masked attention", "attention", attention_with(attn_mask=PADDING), TOKENS),
    Case("matmul", "no-op expand_copy", lambda: in_mlp(multiply, 384, 128), TOKENS),
    Case("cube", "small power", lambda: in_mlp(gelu), TOKENS),
    Case("KV cache", "buffer update", lambda: in_mlp(Cache()), (1, 128)),
]

CASES = [
    Case("attention", "attention", attention_with(), TOKENS),
    Case("causal grouped attention", "attention", attention_with(is_causal=True, enable_gqa=True), TOKENS),
    *IN_ANY_MODEL,
    # Quantising folds such constants by itself.
    Case("resized table", "constant work", lambda: in_convnet(Positions()), IMAGE),
    Case("padded pooling", "padded pooling", lambda: in_convnet(nn.AvgPool2d(3, 1, 1)), IMAGE),
    Case("chunk", "split", lambda: in_convnet(lambda x: torch.mul(*x.chunk(2, 1)), 16), IMAGE),
    Case("weight norm", "constant weight", weight_normed, IMAGE),
    Case("no partitioner", "nothing-delegated", convnet, IMAGE, delegated=False),
    Case("float layer", "float-layer", mlp, (1, 128), quantised=True, left_in_float="function"),
    Case("tied embedding", "duplicate-weights", TiedEmbedding, (1, 16)),
    *(replace(case, name=f"int8 {case.name}", quantised=True) for case in IN_ANY_MODEL),
]
