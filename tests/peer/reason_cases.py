"""Small random models, each around one operator, for reasons.py."""

# mypy: allow-subclassing-any

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

Function = Callable[..., Any]


class Call(nn.Module):
    """Calls `function` with the inputs, then the weights."""

    def __init__(self, function: Function, weights: list[Tensor]) -> None:
        super().__init__()
        self.function = function
        self.names = [f"weight{index}" for index in range(len(weights))]
        for name, weight in zip(self.names, weights, strict=True):
            self.register_buffer(name, weight)

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs, *(getattr(self, name) for name in self.names))


@dataclass
class Case:
    function: Function
    inputs: list[Tensor]
    weights: list[Tensor] = field(default_factory=list)
    # The dimensions of the first input whose size may vary.
    dynamic: tuple[int, ...] = ()


class Draw(random.Random):
    def one(self, *options: Any) -> Any:
        return self.choice(options)

    def dtype(self) -> Any:
        return self.one(*[torch.float32] * 7, torch.float16, torch.float16, torch.bfloat16, torch.float64)

    def any_dtype(self) -> Any:
        return self.one(*[self.dtype()] * 6, torch.int64, torch.int32, torch.int16, torch.uint8)

    def shape(self) -> list[int]:
        return [self.one(2, 3, 4) for _ in range(self.one(1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 7))]

    def dim(self, x: Tensor) -> int:
        return self.randrange(-x.dim(), x.dim())

    def dynamic(self, *dims: int) -> tuple[int, ...]:
        return dims[: self.one(0, 0, 0, 1, 2)]


def tensor(shape: list[int], dtype: torch.dtype = torch.float32) -> Tensor:
    return torch.ones(shape, dtype=dtype)


def unary(draw: Draw) -> Case:
    plain = "abs ceil cos erf exp floor log log10 neg reciprocal relu round rsqrt sigmoid sign sin sqrt tanh"
    layers = "gelu hardswish hardtanh leaky_relu selu silu"
    name = draw.choice(f"{plain} {layers} gelu".split())
    return Case(getattr(torch if name in plain.split() else functional, name), [tensor(draw.shape(), draw.dtype())])


def elu(draw: Draw) -> Case:
    alpha = draw.one(1.0, 0.5, -1.0, 1e-6, 1e6)
    return Case(lambda x: functional.elu(x, alpha), [tensor(draw.shape(), draw.dtype())])


def binary(draw: Draw) -> Case:
    name = draw.one("add", "add", "sub", "sub", "mul", "div", "minimum", "maximum", "lt", "eq", "ne")
    options = {"alpha": draw.one(1, 2, -3)} if name in ("add", "sub") else {}
    x = tensor(draw.shape(), draw.any_dtype())
    y = x.to(draw.one(x.dtype, x.dtype, x.dtype, torch.float16), copy=True)
    return Case(lambda a, b: getattr(torch, name)(a, b, **options), [x, y])


def with_scalar(draw: Draw) -> Case:
    function, values = draw.one(
        (torch.pow, (2, 2, 2.0, 3, 1.5)),
        (torch.pow, (2, 2.0, 4)),
        (torch.add, (1, 1.0)),
        (torch.gt, (0, 2**40, math.nan)),
        (torch.full_like, (0, 7)),
        (torch.clamp_min, (0, 1)),
    )
    value = draw.one(*values)
    return Case(lambda x: function(x, value), [tensor(draw.shape(), draw.one(draw.dtype(), draw.dtype(), torch.int64))])


def reduction(draw: Draw) -> Case:
    x = tensor(draw.one(draw.shape(), [1, 3, 4, 4], [2, 3, 4, 4]), draw.dtype())
    name = draw.one("mean", "mean", "mean", "sum", "amax")
    dims = draw.sample(range(x.dim()), min(x.dim(), draw.one(1, 1, 2, 3)))
    dims = draw.one(dims, dims, [-1, -2][: x.dim()])
    options = {"keepdim": draw.one(True, True, False)}
    if name == "mean" and draw.random() < 0.2:
        options["dtype"] = x.dtype
    return Case(lambda a: getattr(torch, name)(a, dims, **options), [x])


def along_one_dim(draw: Draw) -> Case:
    x = tensor(draw.one(draw.shape(), [1, 3, 4, 4]), draw.dtype())
    dim = draw.dim(x)
    function = draw.one(
        lambda a: a.softmax(dim),
        lambda a: a.softmax(dim),
        lambda a: a.log_softmax(dim),
        lambda a: a.max(dim, keepdim=True)[0],
        lambda a: tuple(a.max(dim)),
        lambda a: a.argmax(dim),
        lambda a: a.cumsum(dim),
        lambda a: (a > 0).any(dim),
        lambda a: a.flip(dim),
    )
    return Case(function, [x])


def pooling(draw: Draw) -> Case:
    window, stride, padding = draw.one(2, 3, (3, 2)), draw.one(1, 2, 3, (1, 4)), draw.one(0, 0, 1)
    ceil, counts, divisor = draw.random() < 0.25, draw.random() < 0.6, draw.one(None, None, 4, 5)
    function = draw.one(
        lambda x: functional.avg_pool2d(x, window, stride, padding, ceil, counts, divisor),
        lambda x: functional.max_pool2d(x, window, stride, padding, ceil_mode=ceil),
    )
    shape = draw.one([2, 2, 9, 9], [2, 2, 9, 9], [2, 2, 9, 9], [2, 2, 5, 20000])
    return Case(function, [tensor(shape, draw.dtype())], dynamic=draw.dynamic(0))


def movement(draw: Draw) -> Case:
    x = tensor(draw.shape(), draw.any_dtype())
    dim, step, pad, end = draw.dim(x), draw.one(1, 1, 2), draw.one(1, -1), draw.one(2, 2, 1)
    function = draw.one(
        lambda a: a.unsqueeze(dim),
        lambda a: a.unsqueeze(-1),
        lambda a: a[..., 1:end:step],
        lambda a: a[..., 1:end:step],
        lambda a: a.view(a.shape[0], 1, -1),
        lambda a: a.transpose(0, -1),
        lambda a: torch.cat([a, a], dim),
        lambda a: torch.cat([a, a.abs()], dim),
        lambda a: functional.pad(a, (pad, 0)),
        lambda a: a.select(-1, 0),
        lambda a: a.repeat([2] * a.dim()),
        lambda a: a.to(torch.float16 if a.dtype == torch.float32 else torch.float32),
    )
    return Case(function, [x], dynamic=draw.dynamic(*range(x.dim() - 1)))


def lookup(draw: Draw) -> Case:
    index = tensor(draw.one([2], [2, 2]), torch.int64)
    function = draw.one(
        lambda x, i: x[i],
        lambda x, i: x[i, i],
        lambda x, i: functional.embedding(i, x),
        lambda x, i: torch.where(x > 0, x, i[0].sum().to(x.dtype)),
    )
    return Case(function, [tensor([4, 4], draw.any_dtype()), index])


def resampling(draw: Draw) -> Case:
    mode, edge = draw.one("bilinear", "bilinear", "nearest"), draw.one("zeros", "border", "reflection")
    function = draw.one(
        lambda x, _: functional.interpolate(x, scale_factor=2, mode=mode),
        lambda x, grid: functional.grid_sample(x, grid, mode, edge, align_corners=True),
        lambda x, _: x.clone(memory_format=torch.channels_last),
    )
    return Case(function, [tensor([1, 2, 4, 4]), tensor([1, 3, 3, 2])], dynamic=draw.dynamic(2))


def layer(draw: Draw, function: Function, x: Tensor, weights: list[Tensor], dynamic: tuple[int, ...] = ()) -> Case:
    """The last weights are constants, and the others inputs."""
    given = draw.one(0, 0, 0, 1, len(weights))
    return Case(function, [x, *weights[:given]], weights[given:], dynamic)


def product(draw: Draw) -> Case:
    dtype = draw.dtype()
    matrix, vector = tensor([4, 4], dtype), tensor([4], dtype)
    function, weights = draw.one(
        (functional.linear, [matrix, vector]),
        (lambda x, bias, weight: functional.linear(x, weight, bias), [vector, matrix]),
        (lambda x, weight: functional.linear(x, weight.abs()), [matrix]),
        (torch.matmul, [matrix]),
    )
    return layer(draw, function, tensor(draw.one([2, 4], [2, 3, 4]), dtype), weights)


def convolution(draw: Draw) -> Case:
    rank, dtype = draw.one(1, 1, 2, 2, 2, 3), draw.dtype()
    function = getattr(functional, draw.one("conv{}d", "conv{}d", "conv_transpose{}d").format(rank))
    x = tensor([draw.one(1, 2), 2] + [6] * rank, dtype)
    dynamic = draw.dynamic(0, 2) if rank == 1 and len(x) > 1 else ()
    return layer(draw, function, x, [tensor([2, 2] + [3] * rank, dtype), tensor([2], dtype)], dynamic)


def normalization(draw: Draw) -> Case:
    x = tensor([2, 4] + [3] * draw.one(0, 1, 2, 2, 3), draw.dtype())
    function = draw.one(
        functional.batch_norm,
        functional.batch_norm,
        lambda a, weight, bias: functional.group_norm(a, 2, weight, bias),
        lambda a, *_: functional.layer_norm(a, a.shape[-1:]),
    )
    return layer(draw, function, x, [tensor([4], x.dtype), tensor([4], x.dtype)])


def requantized(x: Tensor, scale: float = 0.1, dtype: torch.dtype = torch.int8) -> Any:
    ops = torch.ops.quantized_decomposed
    return ops.dequantize_per_tensor(ops.quantize_per_tensor(x, scale, 0, 0, 127, dtype), scale, 0, 0, 127, dtype)


def requantized_at_run_time(x: Tensor) -> Any:
    ops = torch.ops.quantized_decomposed
    parameters = (*ops.choose_qparams.tensor(x, -128, 127, 1e-6, torch.int8), -128, 127, torch.int8)
    return ops.dequantize_per_tensor.tensor(ops.quantize_per_tensor.tensor(x, *parameters), *parameters)


def quantized_layer(draw: Draw) -> Case:
    function, shape, weight_shape = draw.one(
        (functional.linear, [2, 4], [4, 4]),
        (functional.conv1d, [1, 4, 5], [4, 4, 3]),
        (functional.conv2d, [1, 4, 5, 5], [4, 4, 3, 3]),
        (lambda x, weight: functional.conv2d(x, weight, groups=4), [1, 4, 5, 5], [4, 1, 3, 3]),
        (functional.conv_transpose2d, [1, 4, 5, 5], [4, 4, 3, 3]),
    )
    before = draw.one(requantized, requantized, requantized_at_run_time, requantized_at_run_time, lambda x: x)
    after = draw.one(requantized, lambda y: requantized(y.relu()), lambda y: (requantized(y), y.sin()), torch.sin)
    per_channel = draw.random() < 0.7

    def run(x: Tensor, integers: Tensor, scales: Tensor, zeros: Tensor) -> Any:
        ops = torch.ops.quantized_decomposed
        if per_channel:
            weight = ops.dequantize_per_channel(integers, scales, zeros, 0, -127, 127, torch.int8)
        else:
            weight = ops.dequantize_per_tensor(integers, 0.1, 0, -127, 127, torch.int8)
        return after(function(before(x), weight))

    weights = [tensor(weight_shape, torch.int8), tensor([4]), torch.zeros(4, dtype=torch.int64)]
    return Case(run, [tensor(shape)], weights)


def quantized_slice(draw: Draw) -> Case:
    scale, dtype = draw.one(0.1, 0.2), draw.one(torch.int8, torch.int8, torch.uint8)
    return Case(lambda x: requantized(requantized(x, 0.1, dtype)[1:], scale, dtype), [tensor([3, 4])])


FLOAT_FAMILIES = (
    *(unary, elu, binary, with_scalar, reduction, reduction, along_one_dim, pooling, movement, movement),
    *(lookup, resampling, product, convolution, normalization),
)
QUANTIZED_FAMILIES = (quantized_layer, quantized_layer, quantized_slice)
