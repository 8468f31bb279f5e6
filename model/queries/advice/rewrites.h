// The changes that advice offers as code. Each has a case in tests/peer/remedies.py, which runs these very
// lines, and a measured gain in docs/advice.md. They hold for XNNPACK in ExecuTorch 1.6. Most rewrite the
// exported program, so they also mend a model whose source is somebody else's.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "model/queries/graph/refusals.h"
#include "model/records/graph/graph.h"

namespace etscope {

constexpr std::string_view kRewrittenBackend = "XnnpackBackend";
/// The id of the rewrite that also spares the copy back into the buffer.
constexpr std::string_view kBufferUpdate = "buffer update";
constexpr std::string_view kConstantWork = "constant work";

/// A kernel that fell back.
struct RefusedKernel {
    std::string_view name;
    const Refusal& refusal;
    const Graph& graph;
    /// By node of the graph.
    const std::vector<bool>& knownAtExport;
    /// The types of CPU kernel that its original operator became, anywhere in the method.
    const std::set<std::string_view>& pieces;
    /// Null where the files do not tell which it runs.
    const Node* node = nullptr;
    bool changesNothing = false;
    /// Every node that it may run is known at export.
    bool isConstant = false;
};

/// Right after a dequantise node, some rewrites do not help, or give a program that does not load.
enum class InQuantizedModel { Holds, Fails };

struct Rewrite {
    std::string_view id;
    bool (*mends)(const RefusedKernel&) = nullptr;
    InQuantizedModel quantized = InQuantizedModel::Fails;
    std::string_view change;
    std::string_view python;
};

/// Null unless one is sure to apply.
const Rewrite* rewriteFor(const RefusedKernel& kernel);
/// What became of the obvious change to this operator, if it was tried and is no remedy.
std::string_view failedRewriteOf(std::string_view op, const Refusal& refusal);

extern const std::string_view kLowerWithXnnpack;
extern const std::string_view kQuantizeAllLayers;

}  // namespace etscope
