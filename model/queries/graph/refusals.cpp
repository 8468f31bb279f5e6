#include "model/queries/graph/refusals.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_judge.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

const NodeJudge& nodeJudge(const Profile& profile, MethodId method) {
    return profile.cache<std::map<MethodId, NodeJudge>>().try_emplace(method, profile, method).first->second;
}

Refusal savedWithoutTypes() {
    return {.detail =
                "This session was saved without the graph's dtypes and arguments; open the original files to "
                "see the reason."};
}

/// The stem of the node that the kernel would run. A view of dynamic size becomes a kernel of another name.
std::string_view stemOfNodeRun(const OperatorInfo& kernel) {
    // With a record alone, a row has its node's operator or a description in words.
    if (kernel.op.find(' ') != std::string::npos) {
        return {};
    }
    const std::string_view stem =
        std::ranges::count(kernel.op, '.') > 1 ? nodeStem(kernel.op) : kernelStem(kernel.op);
    return stem == "et_view" ? "view_copy" : stem;
}

/// The refusals of a method's kernels that are tied to no single node. Kernels that the files do not tell
/// apart are explained together, by the nodes that they may run.
class UnlinkedKernels {
public:
    UnlinkedKernels(const Profile& profile, MethodId method) : method_(method) {
        std::set<NodeId> linked;
        for (const OperatorInfo& op : profile.catalog().operators) {
            if (op.method == method && op.kind == OperatorKind::Kernel && op.node) {
                linked.insert(*op.node);
            } else if (op.method == method && op.kind == OperatorKind::Kernel) {
                groups_[keyOf(op)].instructions.insert(op.instruction);
            }
        }
        const Graph& graph = typedGraph(profile, method);
        for (const NodeRow& node : graphNodes(profile, method).all()) {
            if (!linked.contains(node.id)) {
                offer(node, graph);
            }
        }
    }

    const Refusal& refusal(const Profile& profile, const OperatorInfo& kernel) {
        Group& group = groups_[keyOf(kernel)];
        if (!group.refusal) {
            group.refusal = explain(profile, kernel, group);
        }
        return *group.refusal;
    }

private:
    /// The stem, then the handle, or without one the result's type.
    using Key = std::tuple<std::string, std::optional<DebugHandle>, std::string>;

    struct Group {
        std::set<std::optional<InstructionId>> instructions;
        std::vector<NodeId> nodes;
        std::optional<Refusal> refusal;
    };

    static Key keyOf(const OperatorInfo& kernel) {
        const std::string stem(stemOfNodeRun(kernel));
        return kernel.handles.empty() ? Key(stem, std::nullopt, kernel.outputs)
                                      : Key(stem, kernel.handles.front(), "");
    }

    void offer(const NodeRow& node, const Graph& graph) {
        const std::string stem(nodeStem(node.op));
        std::set<Key> keys{{stem, std::nullopt, ""}};
        if (node.handle) {
            keys.insert({{stem, node.handle, ""}, {"", node.handle, ""}});
        }
        if (graph.nodes.contains(node.id) && graph.nodes[node.id].outputs.size() == 1) {
            keys.emplace(stem, std::nullopt,
                         formatTensor(graph.values[graph.nodes[node.id].outputs.front()].type));
        }
        for (const Key& key : keys) {
            if (const auto group = groups_.find(key); group != groups_.end()) {
                group->second.nodes.push_back(node.id);
            }
        }
    }

    Refusal explain(const Profile& profile, const OperatorInfo& kernel, const Group& group) const {
        if (withoutNamespace(kernel.op) == "copy_" && kernel.handles.empty()) {
            return {.rule = "added-by-exporter",
                    .detail =
                        "The exporter added it after partitioning, to write a result back to a buffer or an "
                        "input."};
        }
        std::vector<Refusal> all;
        all.reserve(group.nodes.size());
        for (const NodeId node : group.nodes) {
            all.push_back(refusalOf(profile, method_, node));
        }
        const auto agree = [&](const auto& member) {
            return !all.empty() && std::ranges::all_of(all, [&](const Refusal& other) {
                return other.*member == all.front().*member;
            });
        };
        // Those that nothing refuses were delegated, if the others are enough to go round.
        const auto isUnexplained = [](const Refusal& refusal) {
            return refusal.rule.empty() && refusal.reason == Reason::Unknown;
        };
        if (all.size() - static_cast<std::size_t>(std::ranges::count_if(all, isUnexplained)) >=
            group.instructions.size()) {
            std::erase_if(all, isUnexplained);
        }
        Refusal refusal =
            all.size() >= group.instructions.size() && agree(&Refusal::reason) && agree(&Refusal::rule)
                ? all.front()
                : byNameAlone(profile, kernel, !all.empty());
        if (!all.empty() && refusal == all.front() && !agree(&Refusal::detail)) {
            refusal.detail += fmt::format(
                " This describes one of the {} graph nodes that this kernel may correspond to.", all.size());
        }
        refusal.originalOp = agree(&Refusal::originalOp) ? all.front().originalOp : "";
        return refusal;
    }

    Refusal byNameAlone(const Profile& profile, const OperatorInfo& kernel, bool hasCandidates) const {
        const GraphNodes& nodes = graphNodes(profile, method_);
        if (nodes.lacksTypes()) {
            return savedWithoutTypes();
        }
        // A later pass may have made a kernel of another library, so its name says nothing of what was
        // refused.
        const bool isAten = kernel.op.starts_with("aten") ||
                            (withoutNamespace(kernel.op) == kernel.op && !mayComeFromLowering(kernel.op));
        const char* doubt =
            hasCandidates ? "The files do not show which of several graph nodes this kernel runs."
            : !nodes.all().empty()
                ? "No node in the ETRecord's graph matches this kernel; a later pass may have added it."
            : profile.catalog().has(FileKind::Record)
                ? "The ETRecord has no graph that is known to belong to this method."
                : "Finding the reason needs the model's graph; open the ETRecord of this export too.";
        const bool nameTells = isAten && (nodes.all().empty() || hasCandidates);
        return nodeJudge(profile, method_).judgeName(nameTells ? stemOfNodeRun(kernel) : "", doubt);
    }

    MethodId method_;
    std::map<Key, Group> groups_;
};

}  // namespace

const std::shared_ptr<const Refusal>& sharedRefusalOf(const Profile& profile, OperatorId kernel) {
    auto& kept = profile.cache<std::vector<std::shared_ptr<const Refusal>>>();
    kept.resize(profile.catalog().operators.size());
    std::shared_ptr<const Refusal>& refusal = kept[kernel.index()];
    if (!refusal) {
        const OperatorInfo& op = profile.catalog().operators[kernel];
        refusal =
            std::make_shared<const Refusal>(op.node ? refusalOf(profile, op.method, *op.node)
                                                    : profile.cache<std::map<MethodId, UnlinkedKernels>>()
                                                          .try_emplace(op.method, profile, op.method)
                                                          .first->second.refusal(profile, op));
    }
    return refusal;
}

const Refusal& refusalOf(const Profile& profile, OperatorId kernel) {
    return *sharedRefusalOf(profile, kernel);
}

Refusal refusalOf(const Profile& profile, MethodId method, NodeId node) {
    const GraphNodes& nodes = graphNodes(profile, method);
    Refusal refusal =
        nodes.lacksTypes() ? savedWithoutTypes() : nodeJudge(profile, method).judge(profile, node);
    if (const NodeRow* row = nodes.find(node)) {
        refusal.originalOp = row->originalOp.empty() ? row->op : row->originalOp;
    }
    return refusal;
}

}  // namespace etscope
