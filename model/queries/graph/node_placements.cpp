#include "model/queries/graph/node_placements.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "model/base/text/format.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_fates.h"
#include "model/queries/graph/typed_graph.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

constexpr InstructionId kAfterAllInstructions{std::numeric_limits<std::int32_t>::max()};

/// What the delegate calls were given of the nodes with one handle.
struct HandleListings {
    /// By call: how many nodes have yet to be found.
    std::map<InstructionId, int> open;
    /// All of their listings less the nodes that no kernel runs. Below 0, some of those were removed.
    int surplus = 0;
    /// One of its nodes could have gone elsewhere, and so could those that were dealt after it.
    bool wasGuessed = false;
};

/// The last instruction that a node must wait for.
struct NodeStart {
    InstructionId instruction{-1};
    /// How many nodes of its handle lie between, not yet placed. To join that call, it must take them along.
    int passed = 0;

    auto operator<=>(const NodeStart&) const = default;
};

class NodePlacer {
public:
    NodePlacer(const Profile& profile, MethodId method, const Progress& progress)
        : profile_(profile),
          catalog_(profile.catalog()),
          method_(method),
          progress_(progress),
          graph_(graphNodes(profile, method)),
          edges_(graphEdges(profile, method)),
          placements_(graph_.all().size()),
          doubted_(graph_.all().size()) {}

    NodePlacements place() {
        const auto first = catalog_.instructions.lower_bound({method_, InstructionId(0)});
        // A record that was saved before lowering says nothing of where its nodes went.
        if (placements_.empty() || first == catalog_.instructions.end() || first->first.first != method_) {
            return std::move(placements_);
        }
        readListings();
        placeKernels();
        for (const NodeRow& node : graph_.all()) {
            if (HandleListings* listings = listingsOf(node); listings != nullptr && isOpen(node)) {
                --listings->surplus;
            }
        }
        // Views and copies come last, since they are what lowering removes.
        deal([&](const NodeRow& node, bool /*enclosed*/) { return !isDispensable(node.op); });
        deal([](const NodeRow& /*node*/, bool enclosed) { return enclosed; });
        deal([](const NodeRow& /*node*/, bool /*enclosed*/) { return true; });
        placeTheRest();
        return std::move(placements_);
    }

private:
    bool isOpen(const NodeRow& node) const { return placements_[node.id].place == NodePlace::Unknown; }

    HandleListings* listingsOf(const NodeRow& node) {
        const auto found = node.handle ? listings_.find(*node.handle) : listings_.end();
        return found == listings_.end() ? nullptr : &found->second;
    }

    void readListings() {
        for (const auto& [key, instruction] : catalog_.instructions) {
            const OperatorInfo& op = catalog_.operators[instruction.op];
            if (key.first == method_ && op.kind == OperatorKind::Delegate) {
                backends_.emplace(key.second, op.backend);
            }
        }
        for (const InstructionHandleRow& row : handlesOfCalls(profile_, method_)) {
            ++listings_[row.handle].open[row.instruction];
            ++listings_[row.handle].surplus;
        }
    }

    void placeKernels() {
        std::unordered_set<InstructionId> linked;
        std::map<InstructionId, const OperatorInfo*> unlinked;
        for (const OperatorInfo& op : catalog_.operators) {
            if (op.method != method_ || op.kind != OperatorKind::Kernel || !op.instruction) {
                continue;
            }
            if (const NodeRow* node = graph_.find(op.node)) {
                placements_[node->id] = {NodePlace::Cpu, op.instruction};
                linked.insert(*op.instruction);
            } else {
                // A dump's row comes after the record's, and knows the kernel's name better.
                unlinked[*op.instruction] = &op;
            }
        }
        std::map<std::vector<const NodeRow*>, std::vector<InstructionId>> kernelsByChoice;
        for (const auto& [instruction, kernel] : unlinked) {
            progress_.stopIfCancelled();
            if (linked.contains(instruction)) {
                continue;
            }
            std::vector<const NodeRow*> nodes = graph_.runBy(*kernel);
            std::erase_if(nodes, [this](const NodeRow* node) { return !isOpen(*node); });
            kernelsByChoice[std::move(nodes)].push_back(instruction);
            if (kernel->handles.empty()) {
                strayKernels_.insert(kernel->op);
            }
        }
        for (const auto& [nodes, kernels] : kernelsByChoice) {
            placeAmong(nodes, kernels);
        }
    }

    /// For kernels that each run one of `nodes`.
    void placeAmong(const std::vector<const NodeRow*>& nodes, const std::vector<InstructionId>& kernels) {
        const bool enough = kernels.size() >= nodes.size();
        const auto instruction = kernels.size() == 1 ? std::optional(kernels.front()) : std::nullopt;
        for (const NodeRow* node : nodes) {
            if (enough || (listingsOf(*node) == nullptr && !isDispensable(node->op))) {
                placements_[node->id] = {
                    .place = NodePlace::Cpu, .instruction = instruction, .inferred = !enough};
            } else {
                doubted_[node->id] = 1;
            }
        }
    }

    /// The last instruction by which each node must have run.
    IdVector<NodeId, InstructionId> deadlines() {
        IdVector<NodeId, InstructionId> latest(placements_.size(), kAfterAllInstructions);
        for (auto node = graph_.all().rbegin(); node != graph_.all().rend(); ++node) {
            InstructionId own = placements_[node->id].instruction.value_or(latest[node->id]);
            const HandleListings* listings = listingsOf(*node);
            if (listings != nullptr && isOpen(*node) && listings->surplus >= 0) {
                own = std::min(own, listings->open.rbegin()->first);
            }
            for (const NodeId producer : edges_.producers[node->id]) {
                latest[producer] = std::min(latest[producer], own);
            }
        }
        return latest;
    }

    /// `isDue` also learns whether the node lies between two nodes of one call.
    void deal(const std::function<bool(const NodeRow&, bool)>& isDue) {
        progress_.stopIfCancelled();
        const IdVector<NodeId, InstructionId> latest = deadlines();
        IdVector<NodeId, NodeStart> earliest(placements_.size());
        for (const NodeRow& node : graph_.all()) {
            const NodeStart start = earliest[node.id];
            HandleListings* listings = isOpen(node) ? listingsOf(node) : nullptr;
            if (listings != nullptr && isDue(node, start.instruction == latest[node.id])) {
                dealOne(node, *listings, start, latest[node.id]);
            }
            const std::optional<InstructionId> own = placements_[node.id].instruction;
            for (const NodeId consumer : edges_.consumers[node.id]) {
                const int passed =
                    graph_.all()[consumer.index()].handle == node.handle ? start.passed + 1 : 0;
                earliest[consumer] = std::max(earliest[consumer],
                                              own ? NodeStart{*own} : NodeStart{start.instruction, passed});
            }
        }
    }

    void dealOne(const NodeRow& node, HandleListings& listings, NodeStart start, InstructionId last) {
        const InstructionId first = start.instruction;
        std::vector<InstructionId> calls;
        for (auto call = listings.open.lower_bound(first); call != listings.open.end() && call->first <= last;
             ++call) {
            if (call->second > (call->first == first ? start.passed : 0)) {
                calls.push_back(call->first);
            }
        }
        const bool enclosed = first == last;
        if (calls.empty() || (doubted_[node.id] != 0 && !enclosed)) {
            return;
        }
        // Partitions grow greedily, and the first call leaves the most room for the nodes that follow.
        const InstructionId call = calls.front();
        const bool mayBeGone = listings.surplus < 0 && isDispensable(node.op) && !enclosed;
        --listings.open[call];
        listings.wasGuessed = listings.wasGuessed || calls.size() > 1 || mayBeGone;
        placements_[node.id] = {NodePlace::Delegate, call, backends_.at(call), listings.wasGuessed};
    }

    std::optional<std::string_view> soleBackendOf(const HandleListings& listings) const {
        const std::string_view first = backends_.at(listings.open.begin()->first);
        const auto agrees = [&](const auto& call) { return backends_.at(call.first) == first; };
        return std::ranges::all_of(listings.open, agrees) ? std::optional(first) : std::nullopt;
    }

    void placeTheRest() {
        // A record lists only the kernels that have a handle.
        const bool knowsAllKernels = catalog_.has(FileKind::Program);
        for (const NodeRow& node : graph_.all()) {
            const auto runsIt = [&](std::string_view kernel) { return kernelImplements(kernel, node.op); };
            if (!isOpen(node) || doubted_[node.id] != 0) {
                continue;
            }
            const HandleListings* listings = listingsOf(node);
            if (listings == nullptr) {
                if ((node.handle || backends_.empty()) && (knowsAllKernels || isDispensable(node.op)) &&
                    std::ranges::none_of(strayKernels_, runsIt)) {
                    placements_[node.id].place = NodePlace::Removed;
                }
            } else if (listings->surplus < 0 && isDispensable(node.op)) {
                placements_[node.id] = {.place = NodePlace::Removed, .inferred = listings->wasGuessed};
            } else if (const auto backend = soleBackendOf(*listings); backend && listings->surplus >= 0) {
                placements_[node.id] = {.place = NodePlace::Delegate, .backend = *backend};
            }
        }
    }

    const Profile& profile_;
    const Catalog& catalog_;
    MethodId method_;
    const Progress& progress_;
    const GraphNodes& graph_;
    const GraphEdges& edges_;
    NodePlacements placements_;
    /// Set for a node that a kernel may run, but need not.
    IdVector<NodeId, char> doubted_;
    std::map<InstructionId, std::string_view> backends_;
    std::unordered_map<DebugHandle, HandleListings> listings_;
    /// The kernels that have neither a node nor a handle.
    std::set<std::string_view> strayKernels_;
};

}  // namespace

const NodePlacements& nodePlacements(const Profile& profile, MethodId method, const Progress& progress) {
    auto& kept = profile.cache<std::map<MethodId, NodePlacements>>();
    if (!kept.contains(method)) {
        kept.emplace(method, NodePlacer(profile, method, progress).place());
    }
    return kept.at(method);
}

std::optional<std::string_view> placementName(const NodePlacement& placement) {
    switch (placement.place) {
        case NodePlace::Cpu:
            return "CPU";
        case NodePlace::Delegate:
            return placement.backend;
        case NodePlace::Removed:
            return "removed";
        case NodePlace::Unknown:
            break;
    }
    return std::nullopt;
}

std::string placeTitle(NodePlace place, std::string_view backend) {
    constexpr std::array kTitles{"Not known", "CPU", "A delegate", "Removed by lowering"};
    return backend.empty() ? kTitles.at(static_cast<std::size_t>(place)) : backendTitle(backend);
}

bool runsOn(const NodePlacement& placement, const std::optional<std::string>& backend) {
    return !backend || (backend->empty() ? placement.place == NodePlace::Cpu : placement.backend == *backend);
}

}  // namespace etscope
