import copy
import json
import logging
from collections import UserDict

import etscope
import pytest

pytest.importorskip("executorch.exir")

import torch  # noqa: E402
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner  # noqa: E402
from executorch.exir import ExecutorchBackendConfig, to_edge_transform_and_lower  # noqa: E402
from executorch.exir.dialects._ops import ops  # noqa: E402
from torch import nn  # noqa: E402


class Cube(nn.Module):
    def forward(self, x):
        return x**3


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.add_module("0", nn.Linear(8, 8))
        self.NA = Cube()
        self.norm = nn.BatchNorm1d(8)
        self.drop = nn.Dropout()

    def forward(self, x, *, shift):
        return self.drop(self.norm(self.NA(getattr(self, "0")(x)))) + shift


class Lookup(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(5, 4)

    def forward(self, ids, scale):
        return self.table(ids) * scale


def lowered(partitioner, **config):
    exported = torch.export.export(nn.Sequential(nn.Linear(8, 8), Cube()), (torch.randn(2, 8),))
    edge = to_edge_transform_and_lower(exported, partitioner=[partitioner], generate_etrecord=True)
    return edge.to_executorch(ExecutorchBackendConfig(**config))


def logged_refusals(profile):
    return profile.sql("SELECT backend, message FROM et_logged_refusal")


@pytest.fixture(scope="module")
def net():
    model = Net()
    model.NA.eval()
    state = copy.deepcopy(model.state_dict())
    rows = torch.export.Dim("rows", min=2, max=64)
    shapes = {"x": {0: rows}, "shift": None}
    profile = etscope.profile(model, torch.randn(3, 8), {"shift": torch.ones(8)}, dynamic_shapes=shapes, repeat=4)
    return model, state, profile


def test_a_module_becomes_a_profile(net):
    _, _, profile = net
    assert profile.methods[["method", "runs"]].values.tolist() == [["forward", 4]]
    assert {"0", "NA"} <= set(profile.modules.module)
    assert set(profile.delegates.backend) == {"XnnpackBackend"}
    assert profile.method_io["shape"][0].startswith("≤")


def test_the_model_is_exported_for_inference_and_left_as_it_was(net):
    model, state, profile = net
    assert "aten._native_batch_norm_legit_no_training.default" in set(profile.graph_nodes.op)
    assert {name for name, module in model.named_modules() if not module.training} == {"NA"}
    assert all(torch.equal(value, state[name]) for name, value in model.state_dict().items())


def test_the_partitioners_reasons_are_kept(net):
    _, _, profile = net
    assert logged_refusals(profile).values.tolist() == [["XnnpackBackend", "only support power == 2, got 3"]]


def test_the_example_inputs_are_the_ones_that_run():
    inputs = UserDict(scale=torch.ones(4), ids=torch.tensor([4, 3]))
    model = Lookup()
    profile = etscope.profile(model, inputs, partitioner=None, tensors=True, repeat=1)
    assert profile.delegates.empty
    result = profile.tensors.query("role == 'method output'").iloc[0]
    assert result["max"] == model(**inputs).max().item()


def test_sizes_replace_the_example_inputs():
    shapes = [{0: torch.export.Dim("rows", min=2, max=64)}]
    profile = etscope.profile(nn.Linear(4, 4), torch.ones(3, 4), dynamic_shapes=shapes, sizes=[2, 64], repeat=2)
    assert list(profile.methods.query("runs > 0").runs) == [2, 2]


def test_a_bfloat16_input_is_passed_on():
    profile = etscope.profile(nn.ReLU(), torch.ones(2, dtype=torch.bfloat16), partitioner=None, repeat=2)
    assert profile.methods.runs[0] == 2


def test_a_dict_of_methods_mixes_modules_and_exported_programs(tmp_path):
    exported = torch.export.export(nn.Linear(4, 4), (torch.randn(1, 4),))
    graph = str(exported.graph)
    profile = etscope.profile(
        {"one": exported, "twin": nn.Linear(4, 4), "lookup": Lookup()},
        {"twin": torch.randn(1, 4), "lookup": (torch.tensor([1]), 2)},
        partitioner={"one": XnnpackPartitioner(), "twin": [XnnpackPartitioner()], "lookup": None},
        output=tmp_path / "new folder",
        repeat=3,
    )
    assert dict(profile.methods[["method", "runs"]].values) == {"one": 3, "twin": 3, "lookup": 3}
    assert set(profile.delegates.method) == {"one", "twin"}
    assert str(exported.graph) == graph
    assert etscope.open(tmp_path / "new folder").methods.equals(profile.methods)


def test_a_model_whose_record_cannot_be_written_is_still_timed(monkeypatch):
    def refuse(*_):
        raise RuntimeError("unsupported node")

    monkeypatch.setattr("executorch.devtools.etrecord.ETRecord.save", refuse)
    with pytest.warns(etscope.ProfileWarning, match="could not write the ETRecord.*unsupported node"):
        profile = etscope.profile(nn.Tanh(), torch.ones(4), partitioner=None, repeat=1)
    assert "aten::tanh.out" in set(profile.operators.op)


def test_only_the_branch_that_ran_is_timed():
    class Branch(nn.Module):
        def forward(self, x):
            return torch.cond(x.sum() > 0, lambda x: x.sin(), lambda x: x.cos(), (x,))

    profile = etscope.profile(Branch(), torch.ones(4), partitioner=None, repeat=1)
    assert {"aten::sin.out", "aten::cos.out"} & set(profile.operators.op) == {"aten::sin.out"}


def test_a_failure_leaves_the_earlier_bundle(tmp_path):
    etscope.profile(Lookup(), (torch.tensor([1]), torch.ones(4)), output=tmp_path, repeat=1)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(etscope.Error, match="forward"):
        etscope.profile(Lookup(), (torch.tensor([99]), torch.ones(4)), output=tmp_path, repeat=1)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((nn.ReLU(),), {}, "needs example inputs"),
        ((len, torch.ones(1)), {}, "pass a torch.nn.Module"),
        (({},), {}, "empty"),
        (({"a": nn.ReLU()}, (torch.ones(1),)), {}, "must be a dict by method: a"),
        ((nn.Linear(2, 2), torch.ones(3)), {}, "PyTorch could not export the model"),
        ((nn.ReLU(), torch.ones(1)), {"partitioner": "vulkan"}, "no partitioner named"),
        ((nn.ReLU(), torch.ones(1)), {"repaet": 1}, "no option repaet"),
        ((nn.ReLU(), torch.ones(1)), {"accuracy": True, "runner": "runner"}, "cannot log tensors"),
    ],
)
def test_a_mistake_is_named(arguments, options, message):
    with pytest.raises(etscope.Error, match=message):
        etscope.profile(*arguments, **options)
    assert getattr(arguments[0], "training", True)


def test_save_writes_a_bundle_that_records(tmp_path):
    with etscope.capture_reasons() as reasons:
        program = lowered(XnnpackPartitioner())
    folder = etscope.save(program, tmp_path / "bundle", reasons=reasons)
    assert len(logged_refusals(etscope.open(folder))) == 1

    profile = etscope.record(folder, {"forward": [torch.randn(2, 8)]}, output=folder, repeat=2)
    assert profile.methods.runs[0] == 2
    assert len(logged_refusals(profile)) == 1

    with pytest.warns(etscope.ProfileWarning, match="from before this export"):
        etscope.save(program, folder)
    assert logged_refusals(etscope.open(folder)).empty


def test_save_writes_external_weights(tmp_path):
    exported = torch.export.export(nn.Linear(8, 8), (torch.randn(2, 8),))
    edge = to_edge_transform_and_lower(exported, generate_etrecord=True)
    folder = etscope.save(edge.to_executorch(ExecutorchBackendConfig(external_constants=True)), tmp_path)
    assert etscope.record(folder, repeat=1).external_weights.bytes.sum() == (8 * 8 + 8) * 4

    next(folder.glob("*.ptd")).rename(folder / "earlier.ptd")
    edge = to_edge_transform_and_lower(exported, generate_etrecord=True)
    with pytest.warns(etscope.ProfileWarning, match="earlier.ptd is from before this export"):
        etscope.save(edge.to_executorch(ExecutorchBackendConfig(external_constants=True)), tmp_path)


def test_save_keeps_the_log_of_another_partitioner(tmp_path):
    from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner

    with etscope.capture_reasons() as reasons:
        logging.getLogger().info("a private matter")
        program = lowered(VulkanPartitioner(operator_blocklist=[ops.edge.aten.pow.Tensor_Scalar]))
    etscope.save(program, tmp_path, reasons=reasons)
    assert list(logged_refusals(etscope.open(tmp_path)).backend) == ["VulkanBackend"]
    assert "private" not in (tmp_path / "partitioner.log").read_text()


def test_your_own_partitioner_can_add_reasons(tmp_path):
    program = lowered(XnnpackPartitioner())
    reasons = etscope.Reasons()
    node = next(node for node in program.get_etrecord().edge_dialect_program.graph.nodes if "pow" in node.name)
    reasons.add("XnnpackBackend", node, 'not "today"')
    etscope.save(program, tmp_path, reasons=reasons)
    assert json.loads((tmp_path / "refusals.json").read_text())["refusals"][0]["module"] == "1"
    assert list(logged_refusals(etscope.open(tmp_path)).message) == ['not "today"']


def test_capturing_reasons_leaves_logging_as_it_was(caplog):
    caplog.set_level(logging.WARNING)
    caplog.handler.setLevel(logging.NOTSET)
    before = logging.getLogRecordFactory()
    with etscope.capture_reasons():
        logging.getLogger("executorch.backends.xnnpack.partition.config.any").debug("hidden")
        logging.getLogger("mine").info("hidden")
        logging.getLogger("mine").warning("shown")
    assert caplog.messages == ["shown"]
    assert (logging.getLogRecordFactory(), logging.getLogger().level) == (before, logging.WARNING)


def test_save_says_what_it_needs(tmp_path):
    edge = to_edge_transform_and_lower(torch.export.export(nn.ReLU(), (torch.ones(1),)))
    with pytest.raises(etscope.Error, match="to_executorch"):
        etscope.save(edge, tmp_path)
    with pytest.raises(etscope.Error, match="generate_etrecord=True"):
        etscope.save(edge.to_executorch(), tmp_path)
    assert not list(tmp_path.iterdir())
