#include "model/loading/matching/log_matching.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/records/backend.h"
#include "model/records/partitioners/offered_node.h"

namespace etscope {
namespace {

/// What an entry is looked up by, the most telling first.
enum class LogClue { Name, Handle, Module, Tensors, Condition, Operator };

using LogKey = std::pair<LogClue, std::string>;

struct NodeInRecord {
    MethodId method;
    const RecordedMethod* record = nullptr;
    NodeId id;

    const Graph& graph() const { return record->graph; }
    const Node& node() const { return graph().nodes[id]; }

    /// The results, then the inputs.
    std::vector<TensorType> tensors() const {
        std::vector<TensorType> types;
        for (const auto* side : {&node().outputs, &node().inputs}) {
            for (const GraphValueId value : *side) {
                types.push_back(graph().values[value].type);
            }
        }
        return types;
    }
};

std::string foldedOperator(std::string_view op) {
    return lowerCase(overloadOf(op));
}

/// A log spells a dynamic size as a formula, and a record as a bound.
std::string callSignature(std::string_view op, std::vector<TensorType> tensors) {
    std::string text = foldedOperator(op);
    for (TensorType& type : tensors) {
        for (Extent& extent : type.shape) {
            extent.kind = extent.kind == Extent::Kind::Exact ? extent.kind : Extent::Kind::Unknown;
        }
        text.append(" ").append(formatTensor(type));
    }
    return text;
}

LogKey logKeyOf(const LoggedRefusal& entry) {
    if (!entry.node.empty()) {
        return {LogClue::Name, entry.node};
    }
    if (entry.handle) {
        return {LogClue::Handle, std::to_string(entry.handle->value())};
    }
    if (entry.module) {
        return {LogClue::Module, fmt::format("{} {}", foldedOperator(entry.op), *entry.module)};
    }
    if (!entry.tensors.empty()) {
        return {LogClue::Tensors, callSignature(entry.op, entry.tensors)};
    }
    return {entry.onlyIf == LoggedRefusal::OnlyIf::Always ? LogClue::Operator : LogClue::Condition,
            foldedOperator(entry.op)};
}

std::vector<LogKey> logKeysOf(const NodeInRecord& at) {
    const Node& node = at.node();
    std::vector<LogKey> keys;
    keys.emplace_back(LogClue::Name, node.name);
    keys.emplace_back(LogClue::Handle, node.handle ? std::to_string(node.handle->value()) : "");
    keys.emplace_back(LogClue::Module,
                      fmt::format("{} {}", foldedOperator(node.originalOp),
                                  node.moduleStack ? at.graph().innermostModule(*node.moduleStack) : ""));
    keys.emplace_back(LogClue::Tensors, callSignature(node.op, at.tensors()));
    keys.emplace_back(LogClue::Condition, foldedOperator(node.op));
    keys.emplace_back(LogClue::Operator, foldedOperator(node.op));
    return keys;
}

bool meetsCondition(const NodeInRecord& at, LoggedRefusal::OnlyIf condition) {
    using enum LoggedRefusal::OnlyIf;
    const OfferedNode::Consumers none;
    const OfferedNode node(at.graph(), none, at.id);
    switch (condition) {
        case RankAboveFive:
            return std::ranges::any_of(node.tensors(),
                                       [](const TensorType* type) { return type->shape.size() > 5; });
        case Bfloat16:
            return std::ranges::count(node.tensors(), "bfloat16", &TensorType::dtype) > 0;
        case AlphaIsNotOne:
            return node.number("alpha").value_or(1) != 1;
        case DimIsLeftOut:
            return !node.has("dim");
        case Always:
            break;
    }
    return true;
}

bool entryFits(const LoggedRefusal& entry, const NodeInRecord& at) {
    return (entry.method.empty() || entry.method == at.record->name) &&
           (!entry.handle || entry.handle == at.node().handle) &&
           (entry.op.empty() || entry.module || foldedOperator(entry.op) == foldedOperator(at.node().op)) &&
           meetsCondition(at, entry.onlyIf);
}

/// Names and handles repeat in each method. That does no harm where the nodes differ only in their sizes.
bool fitsUnlikeMethods(const std::vector<NodeInRecord>& nodes) {
    const auto sameKind = [](const TensorType& a, const TensorType& b) {
        return a.dtype == b.dtype && a.shape.size() == b.shape.size() &&
               isStatic(a.shape) == isStatic(b.shape);
    };
    return std::ranges::any_of(nodes, [&](const NodeInRecord& other) {
        const NodeInRecord& first = nodes.front();
        return other.method != first.method &&
               (other.node().op != first.node().op ||
                other.graph().argumentsOf(other.node()) != first.graph().argumentsOf(first.node()) ||
                !std::ranges::equal(other.tensors(), first.tensors(), sameKind));
    });
}

/// A line that gives only tensors does not tell whose arguments it means.
bool fitsUnlikeArguments(const std::vector<NodeInRecord>& nodes) {
    return std::ranges::any_of(nodes, [&](const NodeInRecord& other) {
        return other.graph().argumentsOf(other.node()) !=
               nodes.front().graph().argumentsOf(nodes.front().node());
    });
}

/// Entries from before decomposition, and those about whole operators, need not fit any node.
bool mustFitSomeNode(const LoggedRefusal& entry) {
    return entry.handle || !entry.tensors.empty() || (!entry.node.empty() && !entry.op.empty()) ||
           entry.node.starts_with("aten_") || entry.node.starts_with("dim_order_ops_");
}

struct KeyedEntry {
    const LoggedRefusal* entry = nullptr;
    std::vector<NodeInRecord> nodes;
};

using KeyedEntries = std::map<LogKey, std::vector<KeyedEntry>>;

/// Each distinct entry once, in the log's order.
KeyedEntries keyedEntries(const PartitionerLog& log) {
    // More for one key would only cost time: they contradict each other.
    constexpr std::size_t kMostPerKey = 256;
    KeyedEntries keyed;
    for (const LoggedRefusal& entry : log) {
        std::vector<KeyedEntry>& alike = keyed[logKeyOf(entry)];
        const auto repeats = [&](const KeyedEntry& other) {
            const LoggedRefusal& earlier = *other.entry;
            return std::tie(earlier.backend, earlier.method, earlier.handle, earlier.op, earlier.message) ==
                   std::tie(entry.backend, entry.method, entry.handle, entry.op, entry.message);
        };
        if (alike.size() < kMostPerKey && std::ranges::none_of(alike, repeats)) {
            alike.push_back({&entry});
        }
    }
    return keyed;
}

void findNodes(KeyedEntries& keyed, const NodeInRecord& at) {
    for (const LogKey& key : logKeysOf(at)) {
        const auto alike = keyed.find(key);
        for (KeyedEntry& candidate :
             alike != keyed.end() ? std::span(alike->second) : std::span<KeyedEntry>()) {
            if (entryFits(*candidate.entry, at)) {
                candidate.nodes.push_back(at);
            }
        }
    }
}

/// The most telling entry for each node. A node may be logged for several reasons, of which the first counts;
/// but entries that name no node may be about different ones, and must agree.
std::vector<LoggedRefusalRow> rowsOfEntries(const KeyedEntries& keyed) {
    struct Claim {
        LogClue clue;
        const LoggedRefusal* entry;
        bool disputed = false;
    };
    std::map<std::tuple<MethodId, NodeId, std::string_view>, Claim> claims;
    for (const auto& [key, alike] : keyed) {
        for (const auto& [entry, nodes] : alike) {
            if ((key.first <= LogClue::Handle && fitsUnlikeMethods(nodes)) ||
                (key.first == LogClue::Tensors && entry->reason == Reason::Argument &&
                 fitsUnlikeArguments(nodes))) {
                continue;
            }
            for (const NodeInRecord& at : nodes) {
                Claim& claim = claims.try_emplace({at.method, at.id, entry->backend}, Claim{key.first, entry})
                                   .first->second;
                claim.disputed |= claim.clue == key.first && claim.clue != LogClue::Name &&
                                  claim.clue != LogClue::Condition && claim.entry->reason != entry->reason;
            }
        }
    }
    std::vector<LoggedRefusalRow> rows;
    for (const auto& [key, claim] : claims) {
        if (!claim.disputed) {
            rows.push_back({std::get<MethodId>(key), std::get<NodeId>(key), claim.entry->backend,
                            claim.entry->reason, claim.entry->message});
        }
    }
    return rows;
}

}  // namespace

std::optional<std::vector<LoggedRefusalRow>> matchLog(
    const PartitionerLog& log, const std::map<MethodId, const RecordedMethod*>& methods,
    const Progress& progress) {
    KeyedEntries keyed = keyedEntries(log);
    for (const auto& [method, record] : methods) {
        for (const NodeId id : record->graph.nodes.ids()) {
            progress.stopIfCancelled();
            findNodes(keyed, {method, record, id});
        }
    }
    std::int64_t compared = 0;
    std::int64_t unpaired = 0;
    for (const auto& [key, alike] : keyed) {
        for (const auto& [entry, nodes] : alike) {
            compared += mustFitSomeNode(*entry) ? 1 : 0;
            unpaired += mustFitSomeNode(*entry) && nodes.empty() ? 1 : 0;
        }
    }
    return tooManyUnpaired(unpaired, compared) ? std::nullopt : std::optional(rowsOfEntries(keyed));
}

}  // namespace etscope
