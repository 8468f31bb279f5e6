import math
from unittest import mock

import etscope
import pytest

pytest.importorskip("executorch.exir")

import numpy  # noqa: E402
import torch  # noqa: E402
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner  # noqa: E402
from executorch.backends.xnnpack.xnnpack_preprocess import XnnpackBackend  # noqa: E402
from executorch.exir.dialects._ops import ops  # noqa: E402
from executorch.exir.pass_base import ExportPass  # noqa: E402
from torch import nn  # noqa: E402

# Between float32 results that differ only in their rounding.
ROUNDING_DB = 100


class Heads(nn.Module):
    """XNNPACK takes all but the norms, so its first call has three results of one shape."""

    def __init__(self):
        super().__init__()
        self.stem, self.q, self.k, self.v = (nn.Linear(32, 32) for _ in range(4))
        self.norms = nn.ModuleList(nn.LayerNorm(32) for _ in range(3))

    def forward(self, x):
        x = self.stem(x).relu()
        q, k, v = (norm(head(x)) for norm, head in zip(self.norms, (self.v, self.q, self.k), strict=True))
        return q * k + v


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("total", torch.zeros(4))

    def forward(self, x):
        self.total.add_(x)
        return self.total * 2.0


class TanhToSigmoid(ExportPass):
    def call_operator(self, op, args, kwargs, meta):
        op = ops.edge.aten.sigmoid.default if op == ops.edge.aten.tanh.default else op
        return super().call_operator(op, args, kwargs, meta)


def faulty_backend(weight):
    """While it lasts, XNNPACK computes with a weight that is a tenth too large."""
    preprocess = XnnpackBackend.preprocess

    def spoil(program, specs):
        if weight in program.state_dict:
            program.state_dict[weight] = nn.Parameter(program.state_dict[weight] * 1.1)
        return preprocess(program, specs)

    return mock.patch.object(XnnpackBackend, "preprocess", staticmethod(spoil))


def figures(reference, actual):
    r, x = (numpy.asarray(tensor, dtype="float64").ravel() for tensor in (reference, actual))
    error = ((r - x) ** 2).sum()
    return [error / r.size, 10 * math.log10((r**2).sum() / error), r @ x / math.sqrt((r @ r) * (x @ x))]


def said(profile, code):
    return " ".join(profile.diagnostics.query("code == @code").message)


@pytest.fixture(autouse=True)
def same_numbers():
    torch.manual_seed(0)


def test_the_figures_are_those_of_a_direct_computation():
    model = nn.Sequential(nn.Linear(16, 16), nn.Tanh(), nn.Linear(16, 16), nn.Sigmoid()).requires_grad_(False)
    x = torch.randn(4, 16)
    with faulty_backend("2.weight"):
        profile = etscope.profile(model, x, partitioner=XnnpackPartitioner(per_op_mode=True), accuracy=True, repeat=3)

    faulty = nn.functional.linear(model[:2](x), model[2].weight * 1.1, model[2].bias)
    rows = profile.layer_accuracy
    assert list(rows.module.fillna("output")) == ["0", "1", "2", "3", "output"]
    assert (rows.snr_db[:2] > ROUNDING_DB).all()
    found = rows[["mse", "snr_db", "cosine"]].values.tolist()
    assert found[2] == pytest.approx(figures(model[:3](x), faulty), rel=1e-4)
    assert found[3] == found[4] == pytest.approx(figures(model(x), faulty.sigmoid()), rel=1e-4)
    assert list(rows.largest_loss) == [False, False, True, False, False]
    assert "Most accuracy is lost in 2:" in said(profile, "eager-accuracy")
    assert profile.accuracy[["mse", "snr_db", "cosine"]].values.tolist() == [found[4]]

    # The times come from another recording.
    assert profile.methods.runs[0] == 3
    assert profile.tensors.empty
    assert not said(profile, "tensor-logging")


def test_results_of_one_call_find_their_nodes():
    profile = etscope.profile(Heads(), torch.randn(4, 32), accuracy=True, repeat=1)
    rows = profile.layer_accuracy
    assert sorted(rows[rows.inferred].module) == ["k", "q", "v"]
    assert "stem" not in set(rows.module.dropna())
    assert (rows.snr_db > ROUNDING_DB).all()
    assert not rows.largest_loss.any()
    assert "Rounding alone" in said(profile, "eager-accuracy")
    assert said(profile, "eager-unpaired") == "Inside a delegate, only the outputs of its calls can be compared."


def test_integers_are_compared_as_the_numbers_they_stand_for():
    from executorch.backends.xnnpack.quantizer import xnnpack_quantizer as xnnpack
    from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

    x = torch.randn(4, 16)
    quantizer = xnnpack.XNNPACKQuantizer().set_global(xnnpack.get_symmetric_quantization_config())
    observed = prepare_pt2e(torch.export.export(nn.Sequential(nn.Linear(16, 16)), (x,)).module(), quantizer)
    observed(x)
    with faulty_backend("0.bias"):
        profile = etscope.profile(
            convert_pt2e(observed), x, partitioner=XnnpackPartitioner(per_op_mode=True), accuracy=True
        )
    integers = profile.layer_accuracy.query("dtype == 'int8'").iloc[-1]
    dequantized = profile.accuracy.iloc[0]
    assert integers.module == "0"
    assert math.isfinite(integers.snr_db)
    assert [integers.mse, integers.snr_db] == pytest.approx([dequantized.mse, dequantized.snr_db], rel=1e-4)


def test_a_wrong_pass_shows_in_the_output():
    model, x = nn.Sequential(nn.Tanh()), torch.randn(16)
    profile = etscope.profile(model, x, transform_passes=[TanhToSigmoid()], accuracy=True, repeat=1)
    layer, output = profile.layer_accuracy.snr_db
    assert layer > ROUNDING_DB
    assert output == pytest.approx(figures(x.tanh(), x.sigmoid())[1], rel=1e-4)


def test_each_method_starts_from_the_models_state_and_leaves_it(tmp_path):
    models = {"first": Counter(), "second": Counter()}
    inputs = {"first": torch.ones(4), "second": torch.arange(4.0)}
    profile = etscope.profile(models, inputs, partitioner=None, accuracy=True, repeat=2, output=tmp_path)
    assert set(profile.layer_accuracy.method) == {"first", "second"}
    assert (profile.layer_accuracy.snr_db == math.inf).all()
    assert set(profile.report("layer_accuracy", method="second").method) == {"second"}
    assert not models["first"].total.any()

    assert etscope.profile(models, inputs, partitioner=None, repeat=1, output=tmp_path).layer_accuracy.empty


def test_dynamic_sizes_are_compared_as_they_ran():
    shapes = [{0: torch.export.Dim("rows", min=2, max=64)}]
    model = nn.Sequential(nn.Linear(8, 8), nn.LayerNorm(8))
    rows = etscope.profile(model, torch.randn(5, 8), dynamic_shapes=shapes, accuracy=True, repeat=1).layer_accuracy
    assert list(rows.query("module == '0'")["shape"]) == ["5x8"]
    assert (rows.snr_db > ROUNDING_DB).all()


def test_tensors_that_cannot_be_logged_cost_only_the_check():
    with pytest.warns(etscope.ProfileWarning, match="accuracy was not checked.*float16"):
        profile = etscope.profile(nn.Linear(4, 4).half(), torch.ones(1, 4).half(), accuracy=True, repeat=2)
    assert profile.methods.runs[0] == 2
    assert profile.layer_accuracy.empty


def test_two_builds_compare_by_their_tensors():
    model, x = nn.Sequential(nn.Linear(16, 16), nn.Tanh(), nn.Linear(16, 16)), torch.randn(4, 16)
    options = {"partitioner": XnnpackPartitioner(per_op_mode=True), "tensors": True}
    base = etscope.profile(model, x, **options)
    with faulty_backend("2.weight"):
        new = etscope.profile(model, x, **options)
    frame = etscope.compare(base, new, "tensors")
    assert frame.snr_db[0] == math.inf
    assert frame.attrs["notes"][0].startswith("Most accuracy is lost in 2")
