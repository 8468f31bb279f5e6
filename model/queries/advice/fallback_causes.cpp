#include "model/queries/advice/fallback_causes.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "model/base/largest_first.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/advice/partition_edges.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/last_result.h"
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

/// Tells each kernel's cause, which depends on what other kernels there are, and not on their times.
class KernelClassifier {
public:
    struct Kernel {
        const OperatorInfo* info = nullptr;
        const Refusal* refusal = nullptr;
        /// Its position among the rows.
        std::size_t row = 0;
        bool converts = false;
        /// The same for all kernels whose causeOf() has the same id.
        std::size_t group = 0;

        bool writesBack() const { return refusal->rule == "added-by-exporter"; }
    };

    KernelClassifier(const Profile& profile, MethodId method, const std::vector<OperatorRow>& rows,
                     const Progress& progress)
        : graph_(typedGraph(profile, method)),
          nodes_(graphNodes(profile, method)),
          knownAtExport_(nodesKnownAtExport(graph_)) {
        for (std::size_t position = 0; position < rows.size(); ++position) {
            if (const OperatorInfo* info = rows[position].info; info->kind == OperatorKind::Kernel) {
                progress.stopIfCancelled();
                const Kernel& kernel = kernels.emplace_back(Kernel{
                    info, &refusalOf(profile, rows[position].id), position, convertsQuantization(*info)});
                auto& pieces = pieces_[kernel.refusal->originalOp];
                if (!kernel.converts && !isNoOp(kernel)) {
                    pieces.insert(plainOperatorName(info->op));
                }
            }
        }
        std::map<std::string, std::size_t> groups;
        for (Kernel& kernel : kernels) {
            progress.stopIfCancelled();
            kernel.group = groups.try_emplace(causeOf(kernel).id, groups.size()).first->second;
        }
    }

    const Node* nodeOf(const Kernel& kernel) const {
        const std::optional<NodeId> node = kernel.info->node;
        return node && graph_.nodes.contains(*node) ? &graph_.nodes[*node] : nullptr;
    }

    /// Without its refusal, which is slow to copy.
    FallbackCause causeOf(const Kernel& kernel) const {
        const Refusal& refusal = *kernel.refusal;
        const std::string_view own = plainOperatorName(kernel.info->op);
        FallbackCause cause{
            .op = std::string(refusal.originalOp.empty() ? own : plainOperatorName(refusal.originalOp))};
        if (!refusal.originalOp.empty() && pieces_.at(refusal.originalOp).size() > 1) {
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
            rewriteFor({kernel.info->op, refusal, graph_, knownAtExport_, pieces_.at(refusal.originalOp),
                        nodeOf(kernel), cause.kind == FallbackCause::Kind::NoOp, isConstant(kernel)});
        if (cause.rewrite != nullptr) {
            cause.id = cause.rewrite->id;
            cause.kind = cause.id == kConstantWork ? FallbackCause::Kind::Constant : cause.kind;
        }
        return cause;
    }

    std::vector<Kernel> kernels;

private:
    bool isNoOp(const Kernel& kernel) const {
        const Node* node = nodeOf(kernel);
        return node != nullptr && changesNothing(graph_, *node);
    }

    bool isConstant(const Kernel& kernel) const {
        const std::vector<const NodeRow*> nodes = nodes_.runBy(*kernel.info);
        return !nodes.empty() && std::ranges::all_of(nodes, [&](const NodeRow* node) {
            return graph_.nodes.contains(node->id) && knownAtExport_[node->id.index()];
        });
    }

    const Graph& graph_;
    const GraphNodes& nodes_;
    std::vector<bool> knownAtExport_;
    /// The types of kernel that each original operator became.
    std::map<std::string, std::set<std::string_view>> pieces_;
};

class CauseFinder {
public:
    CauseFinder(const Profile& profile, const Workload& workload, const Progress& progress)
        : profile_(profile),
          method_(workload.method),
          rows_(operatorRows(profile, workload, {.method = workload.label})),
          causeOfRow_(rows_.size()),
          causeOfNode_(graphNodes(profile, method_).all().size()) {
        std::vector<OperatorId> ids(rows_.size());
        std::ranges::transform(rows_, ids.begin(), &OperatorRow::id);
        classifier_ = lastResult(profile, std::move(ids),
                                 [&] { return KernelClassifier(profile, method_, rows_, progress); });
    }

    std::vector<FallbackCause> find() {
        std::vector<Kernel> kernels = classifier_->kernels;
        sortLargestFirst(kernels, [this](const Kernel& kernel) { return cost(kernel); });
        for (const bool followers : {false, true}) {
            for (const Kernel& kernel : kernels) {
                if ((kernel.converts || kernel.writesBack()) == followers) {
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
    using Kernel = KernelClassifier::Kernel;

    double cost(const Kernel& kernel) const {
        const OperatorTimes* times = rows_[kernel.row].times;
        return times != nullptr ? times->mean.count : 0;
    }

    /// That of a kernel which takes this one's result or feeds it.
    std::optional<std::size_t> causeBeside(const Kernel& kernel) const {
        if (const auto update = updatedBuffers_.find(kernel.info->outputs);
            kernel.writesBack() && update != updatedBuffers_.end()) {
            return update->second;
        }
        if (classifier_->nodeOf(kernel) == nullptr) {
            return std::nullopt;
        }
        const GraphEdges& edges = graphEdges(profile_, method_);
        const NodeId node = kernel.info->node.value_or(NodeId());
        for (const auto* side : {&edges.consumers, &edges.producers}) {
            for (const NodeId next : (*side)[node]) {
                if (causeOfNode_[next]) {
                    return causeOfNode_[next];
                }
            }
        }
        return std::nullopt;
    }

    void add(const Kernel& kernel, std::optional<std::size_t> beside) {
        std::size_t position = beside.value_or(0);
        if (beside) {
            (kernel.writesBack() ? causes_[position].writeBacks : causes_[position].conversions)
                .push_back(rows_[kernel.row].id);
        } else {
            const auto [known, isNew] = positions_.try_emplace(kernel.group, causes_.size());
            if (isNew) {
                causes_.emplace_back(classifier_->causeOf(kernel)).refusal = *kernel.refusal;
            }
            position = known->second;
            causes_[position].kernels.push_back(rows_[kernel.row].id);
        }
        causes_[position].mean.count += cost(kernel);
        causeOfRow_[kernel.row] = position;
        if (causes_[position].id == kBufferUpdate) {
            updatedBuffers_.emplace(kernel.info->outputs, position);
        }
        if (const std::optional<NodeId> node = kernel.info->node;
            node && causeOfNode_.contains(*node) && !kernel.converts) {
            causeOfNode_[*node] = position;
        }
    }

    /// The gap closes only when all of its kernels are gone, so what it costs is a bound for any of them.
    void charge(const Gap& gap) {
        std::map<std::size_t, double> byCause;
        for (const OperatorRow* kernel : gap.kernels) {
            byCause[causeOfRow_[kernel - rows_.data()]] += kernel->median().value_or(FractionalTicks{}).count;
        }
        FallbackCause& cause =
            causes_[std::ranges::max_element(byCause, {}, [](auto& entry) { return entry.second; })->first];
        ++cause.splits;
        cause.edges.insert(cause.edges.end(), gap.edges.begin(), gap.edges.end());
    }

    const Profile& profile_;
    MethodId method_;
    std::vector<OperatorRow> rows_;
    std::shared_ptr<const KernelClassifier> classifier_;
    std::vector<FallbackCause> causes_;
    /// Positions in `causes_`: by a kernel's group, by its position in `rows_`, and by its node.
    std::map<std::size_t, std::size_t> positions_;
    std::vector<std::size_t> causeOfRow_;
    IdVector<NodeId, std::optional<std::size_t>> causeOfNode_;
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
