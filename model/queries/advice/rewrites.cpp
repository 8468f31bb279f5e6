#include "model/queries/advice/rewrites.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

bool cameFrom(const RefusedKernel& kernel, std::string_view op) {
    return plainOperatorName(kernel.refusal.originalOp) == op;
}

/// Null where that is not known.
const TensorType* firstInputOf(const RefusedKernel& kernel) {
    return kernel.node == nullptr || kernel.node->inputs.empty()
               ? nullptr
               : &kernel.graph.values[kernel.node->inputs.front()].type;
}

/// XNNPACK's views and slices need fixed sizes, and only float32 has been tried.
bool takesFixedFloats(const RefusedKernel& kernel) {
    const TensorType* input = firstInputOf(kernel);
    return input != nullptr && input->dtype == "float32" && isStatic(input->shape);
}

/// The model must call `op` itself: a piece of another operator is made too late for a rewrite.
bool isRefusedCall(const RefusedKernel& kernel, std::string_view op, std::string_view rule) {
    return kernel.node != nullptr && cameFrom(kernel, op) && kernel.refusal.rule == rule;
}

/// Absent unless the call gave one number under this name. The node must be known.
std::optional<double> numberGiven(const RefusedKernel& kernel, std::string_view name) {
    const std::span<const Argument> items = argumentNamed(kernel.graph.argumentsOf(*kernel.node), name);
    if (items.size() != 1) {
        return std::nullopt;
    }
    return items.front().integer ? static_cast<double>(items.front().integer.value_or(0))
                                 : items.front().real;
}

/// `any` is the guard against a row that is all masked. Without it, attention is already written out.
bool isPieceOfAttention(const RefusedKernel& kernel) {
    return cameFrom(kernel, "scaled_dot_product_attention") && kernel.pieces.contains("any");
}

bool isIdleExpansion(const RefusedKernel& kernel) {
    return kernel.changesNothing && nodeStem(kernel.node->op) == "expand_copy";
}

bool isSmallWholePower(const RefusedKernel& kernel) {
    const double exponent =
        isRefusedCall(kernel, "pow", "pow-exponent") ? numberGiven(kernel, "exponent").value_or(0) : 0;
    return exponent == 2 || exponent == 3 || exponent == 4;
}

bool isPaddedPooling(const RefusedKernel& kernel) {
    return isRefusedCall(kernel, "avg_pool2d", "pool-padding") &&
           numberGiven(kernel, "ceil_mode").value_or(0) == 0 && !numberGiven(kernel, "divisor_override");
}

bool isSplit(const RefusedKernel& kernel) {
    return (cameFrom(kernel, "split") || cameFrom(kernel, "split_with_sizes") || cameFrom(kernel, "chunk")) &&
           takesFixedFloats(kernel);
}

/// As under weight_norm.
bool hasWeightComputedFromConstants(const RefusedKernel& kernel) {
    if (kernel.node == nullptr || kernel.refusal.rule != "weight-computed" ||
        kernel.node->inputs.size() < 2 || nodeStem(kernel.node->op) != "convolution") {
        return false;
    }
    return std::ranges::all_of(std::span(kernel.node->inputs).subspan(1), [&](GraphValueId input) {
        const GraphValue& value = kernel.graph.values[input];
        return value.producer ? kernel.knownAtExport[value.producer->index()]
                              : value.role == ValueRole::Parameter;
    });
}

bool isKnownAtExport(const RefusedKernel& kernel) {
    return kernel.isConstant;
}

/// As of a KV cache. The kernel that works in place is index_put_.
bool updatesCopyOfBuffer(const RefusedKernel& kernel) {
    return withoutNamespace(kernel.name) == "index_put.out" && firstInputOf(kernel) != nullptr &&
           kernel.graph.values[kernel.node->inputs.front()].role == ValueRole::Buffer;
}

bool takesDequantizedInput(const RefusedKernel& kernel) {
    return kernel.node != nullptr && std::ranges::any_of(kernel.node->inputs, [&](GraphValueId input) {
               const std::optional<NodeId> producer = kernel.graph.values[input].producer;
               return producer && nodeStem(kernel.graph.nodes[*producer].op).starts_with("dequantize");
           });
}

constexpr std::string_view kPropagateConstants =
    R"py(from executorch.exir.passes.constant_prop_pass import constant_prop_pass

program = constant_prop_pass(program.run_decompositions({})))py";

// clang-format off
constexpr std::array kRewrites{
    Rewrite{"attention", isPieceOfAttention, InQuantizedModel::Holds,
            "Before lowering, replace scaled_dot_product_attention with explicit matrix products and a "
            "softmax. The results stay the same, unless a mask hides every key from some query.",
            R"py(def attention(q, k, v, attn_mask=None, dropout_p=0.0, is_causal=False, *, scale=None, enable_gqa=False):
    if k.size(-3) != q.size(-3):
        k, v = (x.repeat_interleave(q.size(-3) // x.size(-3), -3) for x in (k, v))
    q = q * (q.size(-1) ** -0.5 if scale is None else scale)
    scores = torch.bmm(q.flatten(0, -3), k.mT.flatten(0, -3)).view(*q.shape[:-1], -1)
    if is_causal:
        attn_mask = torch.ones(scores.shape[-2:], dtype=torch.bool).tril()
    if attn_mask is not None and attn_mask.dtype == torch.bool:
        attn_mask = (~attn_mask).to(scores.dtype) * torch.finfo(scores.dtype).min
    weights = (scores if attn_mask is None else scores + attn_mask).softmax(-1)
    return torch.bmm(weights.flatten(0, -3), v.flatten(0, -3)).view(*q.shape[:-1], -1)

program = program.run_decompositions({torch.ops.aten.scaled_dot_product_attention.default: attention}))py"},
    Rewrite{"no-op expand_copy", isIdleExpansion, InQuantizedModel::Holds,
            "Lower with XNNPACK's transform passes, which remove these copies.",
            R"py(from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.backends.xnnpack.utils.configs import get_transform_passes
from executorch.exir import to_edge_transform_and_lower

edge = to_edge_transform_and_lower(program, transform_passes=get_transform_passes(),
                                   partitioner=[XnnpackPartitioner()], generate_etrecord=True))py"},
    Rewrite{"small power", isSmallWholePower, InQuantizedModel::Holds,
            "Multiply instead, as in x * x * x. These lines do that throughout the exported program.",
            R"py(def power(x, n):
    return x if n == 1 else x * power(x, n - 1) if n in (2, 3, 4) else NotImplemented

program = program.run_decompositions({torch.ops.aten.pow.Tensor_Scalar: power}))py"},
    Rewrite{"padded pooling", isPaddedPooling, InQuantizedModel::Fails,
            "Pad with zeros first, and pool without padding.",
            R"py(def pool(x, size, stride=(), padding=(0,), ceil_mode=False, count_include_pad=True, divisor=None):
    if not any(padding) or ceil_mode or not count_include_pad:
        return NotImplemented
    padded = torch.nn.functional.pad(x, (padding[-1], padding[-1], padding[0], padding[0]))
    return torch.nn.functional.avg_pool2d(padded, size, stride or size, divisor_override=divisor)

program = program.run_decompositions({torch.ops.aten.avg_pool2d.default: pool}))py"},
    Rewrite{"split", isSplit, InQuantizedModel::Fails,
            "Use slices instead, which XNNPACK supports.",
            R"py(def split(x, sizes, dim=0):
    if isinstance(sizes, int):
        sizes = [min(sizes, x.size(dim) - start) for start in range(0, x.size(dim), sizes)]
    return [x.narrow(dim, sum(sizes[:i]), size) for i, size in enumerate(sizes)]

program = program.run_decompositions({
    torch.ops.aten.split.Tensor: split,
    torch.ops.aten.split_with_sizes.default: split,
    torch.ops.aten.chunk.default: lambda x, chunks, dim=0: split(x, -(-x.size(dim) // chunks), dim),
}))py"},
    Rewrite{"constant weight", hasWeightComputedFromConstants, InQuantizedModel::Fails,
            "The weight depends only on parameters, so compute it once, before lowering.",
            kPropagateConstants},
    Rewrite{kBufferUpdate, updatesCopyOfBuffer, InQuantizedModel::Holds,
            "Let the exporter update the buffer in place. Here, edge is what to_edge_transform_and_lower returns.",
            R"py(from executorch.exir import ExecutorchBackendConfig

lowered = edge.to_executorch(ExecutorchBackendConfig(run_reinplace_pass=True)))py"},
    Rewrite{kConstantWork, isKnownAtExport, InQuantizedModel::Holds,
            "Compute these values once, before lowering (constant propagation). They are then stored in the "
            "program file.",
            kPropagateConstants},
};
// clang-format on

}  // namespace

const Rewrite* rewriteFor(const RefusedKernel& kernel) {
    if (kernel.refusal.backend != kRewrittenBackend) {
        return nullptr;
    }
    for (const Rewrite& rewrite : kRewrites) {
        if (rewrite.mends(kernel) &&
            (rewrite.quantized == InQuantizedModel::Holds || !takesDequantizedInput(kernel))) {
            return &rewrite;
        }
    }
    return nullptr;
}

std::string_view failedRewriteOf(std::string_view op, const Refusal& refusal) {
    if (refusal.backend != kRewrittenBackend) {
        return {};
    }
    if (op == "layer_norm" || op == "rms_norm" || (op == "mean" && refusal.rule.starts_with("mean-"))) {
        return "Rewriting it with operators that XNNPACK supports was tried, and was slower on x86.";
    }
    return refusal.rule == "softmax-dim"
               ? "Moving that dimension to the end was tried, and gave wrong results with ExecuTorch 1.6."
               : "";
}

const std::string_view kLowerWithXnnpack =
    R"py(from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower

edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()], generate_etrecord=True))py";

const std::string_view kQuantizeAllLayers =
    R"py(from executorch.backends.xnnpack.quantizer import xnnpack_quantizer

config = xnnpack_quantizer.get_symmetric_quantization_config(is_per_channel=True)
quantizer = xnnpack_quantizer.XNNPACKQuantizer().set_global(config))py";

}  // namespace etscope
