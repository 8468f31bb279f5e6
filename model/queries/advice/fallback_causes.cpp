#include "model/queries/advice/fallback_causes.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/advice/partition_edges.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/time/operator_rows.h"
#include "model/records/graph/constant_nodes.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

bool changesNothing(const Graph& graph, const Node& node) {
    const std::string_view stem = nodeStem(node.op);
    if (node.inputs.size() != 1 || node.outputs.size() != 1) {
        return false;
    }
    const GraphValue& input = graph.values[node.inputs.front()];
    const GraphValue& output = graph.values[node.outputs.front()];
    // Equal bounds do not make a slice whole.
    const bool keepsAll = stem == "expand_copy" || stem == "alias_copy" ||
                          ((stem == "repeat" || stem == "slice_copy") && isStatic(input.type.shape));
    return keepsAll && input.type == output.type &&
           std::ranges::count(input.type.shape, Extent::Kind::Unknown, &Extent::kind) == 0;
}

bool convertsQuantization(const OperatorInfo& kernel) {
    const std::string_view stem = plainOperatorName(kernel.op);
    return stem.starts_with("quantize_") || stem.starts_with("dequantize_") ||
           stem.starts_with("choose_qparams");
}

class CauseFinder {
public:
    CauseFinder(const Profile& profile, const Workload& workload, const Progress& progress)
        : profile_(profile),
          graph_(typedGraph(profile, workload.method)),
          knownAtExport_(nodesKnownAtExport(graph_)),
          method_(workload.method),
          rows_(operatorRows(profile, workload, {.method = workload.label})) {
        for (const OperatorRow& row : rows_) {
            if (row.info->kind == OperatorKind::Kernel) {
                progress.stopIfCancelled();
                kernels_.push_back({&row, refusalOf(profile, row.id)});
            }
        }
    }

    std::vector<FallbackCause> find() {
        std::ranges::stable_sort(kernels_, std::greater{},
                                 [](const Kernel& kernel) { return cost(*kernel.row); });
        for (const Kernel& kernel : kernels_) {
            if (!convertsQuantization(*kernel.row->info) && !isNoOp(kernel)) {
                pieces_[kernel.refusal.originalOp].insert(plainOperatorName(kernel.row->info->op));
            }
        }
        for (const bool followers : {false, true}) {
            for (const Kernel& kernel : kernels_) {
                if (onlyFollowsOthers(kernel) == followers) {
                    add(kernel, followers ? causeBeside(kernel) : std::nullopt);
                }
            }
        }
        for (const Gap& gap : gapsBetweenCalls(rows_)) {
            charge(gap);
        }
        std::ranges::stable_sort(causes_, std::greater{},
                                 [](const FallbackCause& cause) { return cause.mean.count; });
        return std::move(causes_);
    }

private:
    struct Kernel {
        const OperatorRow* row = nullptr;
        Refusal refusal;
    };

    static double cost(const OperatorRow& row) { return row.mean().value_or(FractionalTicks{}).count; }

    const Node* nodeOf(const Kernel& kernel) const {
        const std::optional<NodeId> node = kernel.row->info->node;
        return node && graph_.nodes.contains(*node) ? &graph_.nodes[*node] : nullptr;
    }

    bool isNoOp(const Kernel& kernel) const {
        const Node* node = nodeOf(kernel);
        return node != nullptr && changesNothing(graph_, *node);
    }

    bool isConstant(const Kernel& kernel) const {
        const std::vector<const NodeRow*> nodes = graphNodes(profile_, method_).runBy(*kernel.row->info);
        return !nodes.empty() && std::ranges::all_of(nodes, [&](const NodeRow* node) {
            return graph_.nodes.contains(node->id) && knownAtExport_[node->id.index()];
        });
    }

    static bool writesBack(const Kernel& kernel) { return kernel.refusal.rule == "added-by-exporter"; }
    static bool onlyFollowsOthers(const Kernel& kernel) {
        return convertsQuantization(*kernel.row->info) || writesBack(kernel);
    }

    FallbackCause causeOf(const Kernel& kernel) {
        const Refusal& refusal = kernel.refusal;
        const std::string_view own = plainOperatorName(kernel.row->info->op);
        FallbackCause cause{
            .op = std::string(refusal.originalOp.empty() ? own : plainOperatorName(refusal.originalOp)),
            .refusal = refusal};
        if (!refusal.originalOp.empty() && pieces_[refusal.originalOp].size() > 1) {
            cause.kind = FallbackCause::Kind::Decomposed;
            cause.id = cause.op;
        } else if (isNoOp(kernel)) {
            cause.kind = FallbackCause::Kind::NoOp;
            cause.op = own;
            cause.id = "no-op " + cause.op;
        } else {
            // conv2d runs as convolution and softmax as _softmax, but hardsigmoid is more than its cast.
            const bool isWhole = own.find(cause.op) != std::string_view::npos || isHeavyKernel(own);
            cause.op = isWhole ? cause.op : std::string(own);
            cause.id = refusal.rule.empty() ? cause.op : fmt::format("{} {}", cause.op, refusal.rule);
        }
        cause.rewrite =
            rewriteFor({kernel.row->info->op, refusal, graph_, knownAtExport_, pieces_[refusal.originalOp],
                        nodeOf(kernel), cause.kind == FallbackCause::Kind::NoOp, isConstant(kernel)});
        if (cause.rewrite != nullptr) {
            cause.id = cause.rewrite->id;
            cause.kind = cause.id == kConstantWork ? FallbackCause::Kind::Constant : cause.kind;
        }
        return cause;
    }

    /// That of a kernel which takes this one's result or feeds it.
    std::optional<std::size_t> causeBeside(const Kernel& kernel) const {
        if (const auto update = updatedBuffers_.find(kernel.row->info->outputs);
            writesBack(kernel) && update != updatedBuffers_.end()) {
            return update->second;
        }
        if (nodeOf(kernel) == nullptr) {
            return std::nullopt;
        }
        const GraphEdges& edges = graphEdges(profile_, method_);
        const NodeId node = kernel.row->info->node.value_or(NodeId());
        for (const auto* side : {&edges.consumers, &edges.producers}) {
            for (const NodeId next : (*side)[node]) {
                if (const auto found = causeOfNode_.find(next); found != causeOfNode_.end()) {
                    return found->second;
                }
            }
        }
        return std::nullopt;
    }

    void add(const Kernel& kernel, std::optional<std::size_t> beside) {
        std::size_t position = beside.value_or(0);
        if (beside) {
            (writesBack(kernel) ? causes_[position].writeBacks : causes_[position].conversions)
                .push_back(kernel.row->id);
        } else {
            FallbackCause cause = causeOf(kernel);
            const auto [known, isNew] = positions_.try_emplace(cause.id, causes_.size());
            if (isNew) {
                causes_.push_back(std::move(cause));
            }
            position = known->second;
            causes_[position].kernels.push_back(kernel.row->id);
        }
        causes_[position].mean.count += cost(*kernel.row);
        causeOfRow_[kernel.row->id] = position;
        if (causes_[position].id == kBufferUpdate) {
            updatedBuffers_.emplace(kernel.row->info->outputs, position);
        }
        if (const std::optional<NodeId> node = kernel.row->info->node;
            node && !convertsQuantization(*kernel.row->info)) {
            causeOfNode_[*node] = position;
        }
    }

    /// The gap closes only when all of its kernels are gone, so what it costs is a bound for any of them.
    void charge(const Gap& gap) {
        std::map<std::size_t, double> byCause;
        for (const OperatorRow* kernel : gap.kernels) {
            byCause[causeOfRow_.at(kernel->id)] += kernel->median().value_or(FractionalTicks{}).count;
        }
        FallbackCause& cause =
            causes_[std::ranges::max_element(byCause, {}, [](auto& entry) { return entry.second; })->first];
        ++cause.splits;
        cause.edges.insert(cause.edges.end(), gap.edges.begin(), gap.edges.end());
    }

    const Profile& profile_;
    const Graph& graph_;
    std::vector<bool> knownAtExport_;
    MethodId method_;
    std::vector<OperatorRow> rows_;
    std::vector<Kernel> kernels_;
    /// The types of kernel that each original operator became.
    std::map<std::string, std::set<std::string_view>> pieces_;
    std::vector<FallbackCause> causes_;
    /// Positions in `causes_`.
    std::map<std::string, std::size_t> positions_;
    std::map<OperatorId, std::size_t> causeOfRow_;
    std::map<NodeId, std::size_t> causeOfNode_;
    /// By their type, since a copy that writes back has no node.
    std::map<std::string_view, std::size_t> updatedBuffers_;
};

}  // namespace

std::vector<OperatorId> FallbackCause::allKernels() const {
    std::vector<OperatorId> all = kernels;
    all.insert(all.end(), conversions.begin(), conversions.end());
    all.insert(all.end(), writeBacks.begin(), writeBacks.end());
    return all;
}

std::string FallbackCause::title() const {
    if (id == kBufferUpdate) {
        return fmt::format("{} copies a whole buffer to change a part of it", op);
    }
    const std::string count = formatCount(std::ssize(kernels), "kernel");
    switch (kind) {
        case Kind::Decomposed:
            return fmt::format("{} is broken into {} on the CPU", op, count);
        case Kind::NoOp:
            return fmt::format("{} changes nothing, yet runs as {} on the CPU", op, count);
        case Kind::Constant:
            return fmt::format("The same result is computed again in every run, by {} on the CPU", count);
        case Kind::Refused:
            break;
    }
    return fmt::format("{} falls back to the CPU{}", op,
                       kernels.size() == 1 ? "" : " in " + formatCount(std::ssize(kernels), "place"));
}

std::vector<FallbackCause> fallbackCauses(const Profile& profile, const Workload& workload,
                                          const Progress& progress) {
    const Catalog& catalog = profile.catalog();
    const bool hasDelegates = std::ranges::any_of(operatorsOfMethod(catalog, workload), [&](OperatorId id) {
        return catalog.operators[id].kind == OperatorKind::Delegate;
    });
    return hasDelegates ? CauseFinder(profile, workload, progress).find() : std::vector<FallbackCause>();
}

}  // namespace etscope
