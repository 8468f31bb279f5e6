#include "model/queries/work/work_items.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "model/base/text/escape.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/queries/time/run_parts.h"
#include "model/queries/work/delegate_buffers.h"
#include "model/queries/work/node_calls.h"
#include "model/records/graph/work.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// Each row with how often its instruction runs in a run, which is unknown if that varies.
using RowRepeats = std::vector<std::pair<OperatorId, Tally>>;

RowRepeats rowRepeatsOf(const Catalog& catalog, const Workload& workload) {
    RowRepeats rows;
    if (workload.runs.empty()) {
        for (const auto& [key, instruction] : catalog.instructions) {
            if (key.first == workload.method) {
                rows.emplace_back(instruction.op, Tally{1});
            }
        }
        return rows;
    }
    std::unordered_map<std::optional<InstructionId>, std::int64_t> calls;
    rows.reserve(workload.operators.size());
    for (const OperatorTimes& times : workload.operators) {
        if (const OperatorInfo& op = catalog.operators[times.op]; op.kind == OperatorKind::Delegate) {
            calls[op.instruction] += times.calls;
        }
    }
    const std::int64_t runs = std::ssize(workload.runs);
    for (const OperatorTimes& times : workload.operators) {
        const auto call = calls.find(catalog.operators[times.op].instruction);
        const std::int64_t count = call != calls.end() ? call->second : times.calls;
        rows.emplace_back(times.op, count % runs == 0 ? Tally{count / runs} : Tally::unknown());
    }
    return rows;
}

Work repeatedWork(Work work, Tally repeats) {
    for (std::optional<Tally>* figure : {&work.macs, &work.bytes}) {
        *figure = *figure ? std::optional(**figure * repeats) : std::nullopt;
    }
    return work;
}

class WorkItemFinder {
public:
    WorkItemFinder(const Profile& profile, const Workload& workload, const Progress& progress)
        : profile_(profile),
          catalog_(profile.catalog()),
          workload_(workload),
          progress_(progress),
          graph_(typedGraph(profile, workload.method)),
          nodes_(graphNodes(profile, workload.method)),
          callOf_(nodeCalls(profile, workload.method, progress)),
          macs_(graph_.nodes.size()),
          claims_(graph_.nodes.size()),
          linked_(graph_.nodes.size()) {
        for (const NodeId id : graph_.nodes.ids()) {
            macs_[id] = macsOf(graph_, graph_.nodes[id]);
        }
    }

    MethodWork find(const RowRepeats& rows) {
        const auto opened = callsWithTimedOperators(catalog_, workload_);
        found_.items.reserve(rows.size());
        found_.byRow.reserve(rows.size());
        // A kernel that is known to run a node has the first claim to it.
        for (const bool linked : {true, false}) {
            for (const auto& [id, repeats] : rows) {
                progress_.stopIfCancelled();
                const OperatorInfo& op = catalog_.operators[id];
                if (op.node.has_value() != linked || op.kind == OperatorKind::Overhead) {
                    continue;
                }
                if (op.kind != OperatorKind::Delegate) {
                    addOperator(id, repeats);
                } else if (op.instruction) {
                    calls_[*op.instruction] = {id, repeats, opened.contains(op.instruction)};
                }
            }
        }
        addUnclaimedNodes();
        addNodesOfBareKernels();
        addCallsWithoutNodes();
        for (const WorkItem& item : found_.items) {
            if (item.row) {
                found_.byRow[*item.row].add(item.work);
            }
        }
        return std::move(found_);
    }

private:
    struct CallRow {
        OperatorId row;
        Tally repeats;
        bool isItemised = false;
    };

    void addOperator(OperatorId id, Tally repeats) {
        const OperatorInfo& op = catalog_.operators[id];
        const auto& [inputs, outputs] = tensorsOf(op);
        if (op.node && linked_.contains(*op.node)) {
            linked_[*op.node] = 1;
        }
        const std::vector<NodeId> products = productsOf(op, outputs);
        for (const NodeId node : products) {
            if (const std::optional<std::size_t> claim = claims_[node]) {
                found_.items[*claim].work.exceedsItsTime = true;
                continue;
            }
            claims_[node] = found_.items.size();
            found_.items.push_back({repeatedWork({.macs = macs_[node]}, repeats), moduleOf(node), id, id});
        }
        if (!op.signature && !op.shapes.empty()) {
            // An old session has its tensors only as text.
            found_.items.push_back({{.bytes = Tally::unknown()}, op.module, id, id});
            return;
        }
        if (!op.signature) {
            noteMissingTensors(id, !products.empty());
        }
        const Work moved = bytesOfRow(op, products, bytesMovedBy(op.op, inputs, outputs));
        if (moved.bytes && *moved.bytes != Tally{}) {
            found_.items.push_back({repeatedWork(moved, repeats), op.module, id, id});
        }
    }

    /// Its bytes must not just be missing from the sums of the modules above it.
    void noteMissingTensors(OperatorId id, bool hasProducts) {
        const OperatorInfo& op = catalog_.operators[id];
        if (hasProducts || (op.kind == OperatorKind::Kernel && catalog_.has(FileKind::Program))) {
            return;
        }
        if (op.kind == OperatorKind::Kernel && !op.node && !op.handles.empty()) {
            handlesOfBareKernels_.insert(op.handles.begin(), op.handles.end());
        } else if (!op.node) {
            found_.items.push_back({{.bytes = Tally::unknown()}, op.module, id, id});
        }
    }

    /// `shown` is what the row's own tensors take. Inside a delegate those are often just its node's, which
    /// are floats even where the backend computes in integers.
    Work bytesOfRow(const OperatorInfo& op, std::vector<NodeId> ran, std::optional<Tally> shown) const {
        const NodeRow* source = op.kind == OperatorKind::DelegateOp ? nodeShownBy(op) : nullptr;
        if (source == nullptr && (ran.empty() || !op.outputs.empty())) {
            return {.bytes = shown};
        }
        // A cast that a map files under a convolution's handle has none of that convolution's work.
        if (ran.empty() && !macs_[source->id]) {
            ran.push_back(source->id);
        }
        Work work;
        for (const NodeId node : ran) {
            addTo(work.bytes, delegateBuffers(profile_, workload_.method, progress_).nodes[node].bytesMoved);
        }
        work.bytesAreEstimated = work.bytes != shown || op.attribution != Attribution::Inferred;
        return work;
    }

    /// The node whose tensors the row lists, if they are any node's.
    const NodeRow* nodeShownBy(const OperatorInfo& op) const {
        for (const NodeRow* row : nodes_.with(op.handles)) {
            if (graph_.nodes.contains(row->id) && !isQuantizeOp(row->op) &&
                haveTypes(graph_.nodes[row->id].inputs, tensorsOf(op).inputs) &&
                haveTypes(graph_.nodes[row->id].outputs, tensorsOf(op).outputs)) {
                return row;
            }
        }
        return nullptr;
    }

    std::vector<NodeId> productsWith(std::span<const DebugHandle> handles) const {
        std::vector<NodeId> products;
        for (const NodeRow* node : nodes_.with(handles)) {
            if (macs_.contains(node->id) && macs_[node->id]) {
                products.push_back(node->id);
            }
        }
        return products;
    }

    /// The nodes with arithmetic that the row ran. One that another row has claimed is split between them.
    std::vector<NodeId> productsOf(const OperatorInfo& op, const std::vector<TensorType>& outputs) const {
        if (op.node && macs_.contains(*op.node) && macs_[*op.node]) {
            return {*op.node};
        }
        // A record alone may describe a kernel in words, as a part of a product.
        if (!namesProduct(op.op) || (op.kind == OperatorKind::Kernel && op.op.find(' ') != op.op.npos)) {
            return {};
        }
        std::vector<NodeId> products = productsWith(op.handles);
        const auto narrowTo = [&](const auto& isWanted) {
            if (std::ranges::any_of(products, isWanted)) {
                std::erase_if(products, std::not_fn(isWanted));
            }
        };
        narrowTo([&](NodeId node) { return !claims_[node]; });
        // A map lists the nodes that were fused, and other rows the nodes that they may be.
        const bool isFusion = op.kind == OperatorKind::DelegateOp &&
                              op.attribution != Attribution::Inferred && op.handles.size() > 1;
        if (products.size() < 2 || isFusion) {
            return products;
        }
        narrowTo([&](NodeId node) {
            const std::vector<GraphValueId>& results = graph_.nodes[node].outputs;
            return !outputs.empty() && !results.empty() &&
                   elementsOf(graph_.values[results[0]].type.shape) == elementsOf(outputs[0].shape);
        });
        const bool alike =
            std::ranges::all_of(products, [&](NodeId node) { return macs_[node] == macs_[products[0]]; });
        products.resize(alike ? 1 : 0);
        return products;
    }

    void addUnclaimedNodes() {
        // In a timed method with branches, such a node may be one that never ran.
        const bool mayNotRun =
            !workload_.runs.empty() && std::ranges::any_of(graph_.nodes, [](const Node& node) {
                return node.op == "higher_order.cond";
            });
        for (const NodeId id : graph_.nodes.ids()) {
            const auto call = callOf_[id] ? calls_.find(*callOf_[id]) : calls_.end();
            const bool inOpaqueCall = call != calls_.end() && !call->second.isItemised;
            if (claims_[id] || (!macs_[id] && !inOpaqueCall) || (mayNotRun && call == calls_.end())) {
                continue;
            }
            WorkItem item{{.macs = macs_[id], .exceedsItsTime = !inOpaqueCall}, moduleOf(id)};
            if (inOpaqueCall) {
                item.row = call->second.row;
                const DelegatedNode& node = delegateBuffers(profile_, workload_.method, progress_).nodes[id];
                item.work.bytes = node.isFolded ? std::nullopt : node.bytesMoved;
                item.work.bytesAreEstimated = item.work.bytes.has_value();
            }
            if (call != calls_.end()) {
                item.place = call->second.row;
                item.work = repeatedWork(item.work, call->second.repeats);
            }
            found_.items.push_back(item);
        }
    }

    /// Without a program, it may be known which nodes run on the CPU, but not which kernel runs each.
    void addNodesOfBareKernels() {
        const std::vector<DebugHandle> handles(handlesOfBareKernels_.begin(), handlesOfBareKernels_.end());
        for (const NodeRow* row : nodes_.with(handles)) {
            if (graph_.nodes.contains(row->id) && !callOf_[row->id] && linked_[row->id] == 0 &&
                nodeStem(row->op) != "view_copy") {
                const Node& node = graph_.nodes[row->id];
                const std::optional<Tally> bytes =
                    bytesMovedBy(node.op, typesOf(node.inputs), typesOf(node.outputs));
                found_.items.push_back({{.bytes = bytes, .bytesAreEstimated = true}, moduleOf(row->id)});
            }
        }
    }

    const OperatorTensors& tensorsOf(const OperatorInfo& op) const {
        static const OperatorTensors kNone;
        return op.signature ? catalog_.signatures[*op.signature] : kNone;
    }

    bool haveTypes(const std::vector<GraphValueId>& values, const std::vector<TensorType>& types) const {
        return std::ranges::equal(values, types, [&](GraphValueId value, const TensorType& type) {
            return graph_.values[value].type == type;
        });
    }

    std::vector<TensorType> typesOf(const std::vector<GraphValueId>& values) const {
        std::vector<TensorType> types(values.size());
        std::ranges::transform(values, types.begin(),
                               [&](GraphValueId value) { return graph_.values[value].type; });
        return types;
    }

    /// Their bytes would be missing from the sums of the modules above them.
    void addCallsWithoutNodes() {
        for (const auto& [instruction, call] : calls_) {
            if (!call.isItemised &&
                !delegateBuffers(profile_, workload_.method, progress_).calls.contains(instruction)) {
                found_.items.push_back(
                    {{.bytes = Tally::unknown()}, catalog_.operators[call.row].module, call.row, call.row});
            }
        }
    }

    ModuleId moduleOf(NodeId id) const {
        const NodeRow* node = nodes_.find(id);
        const bool isKnown = node != nullptr && node->module && catalog_.modules.contains(*node->module);
        return isKnown ? *node->module : catalog_.methods[workload_.method].root;
    }

    const Profile& profile_;
    const Catalog& catalog_;
    const Workload& workload_;
    const Progress& progress_;
    const Graph& graph_;
    const GraphNodes& nodes_;
    NodeCalls callOf_;
    IdVector<NodeId, std::optional<Tally>> macs_;
    /// The item that holds a node's arithmetic.
    IdVector<NodeId, std::optional<std::size_t>> claims_;
    /// Set for a node that a kernel is known to run.
    IdVector<NodeId, char> linked_;
    std::map<InstructionId, CallRow> calls_;
    /// Of the kernels whose tensors no file gives.
    std::set<DebugHandle> handlesOfBareKernels_;
    MethodWork found_;
};

struct KeptMethodWork {
    std::vector<BlockId> runs;
    RowRepeats rows;
    std::shared_ptr<const MethodWork> work;
};

std::optional<double> billionsPerSecond(const std::optional<Tally>& amount,
                                        std::optional<FractionalTicks> time, const TimeScale& scale) {
    if (!amount || !amount->isExact() || !time || time->count <= 0 ||
        !scale.canConvertTo(TimeUnit::Nanoseconds)) {
        return std::nullopt;
    }
    return static_cast<double>(amount->count) / scale.convert(*time, TimeUnit::Nanoseconds);
}

}  // namespace

void Work::add(const Work& more) {
    addTo(macs, more.macs);
    addTo(bytes, more.bytes);
    bytesAreEstimated = bytesAreEstimated || more.bytesAreEstimated;
    exceedsItsTime = exceedsItsTime || more.exceedsItsTime;
}

std::string_view backendOf(const Catalog& catalog, const WorkItem& item) {
    return item.place ? catalog.operators[*item.place].backend : std::string_view();
}

Work MethodWork::of(OperatorId row) const {
    const auto found = byRow.find(row);
    return found == byRow.end() ? Work() : found->second;
}

std::shared_ptr<const MethodWork> methodWork(const Profile& profile, const Workload& workload,
                                             const Progress& progress) {
    KeptMethodWork& kept = profile.cache<std::map<std::pair<MethodId, bool>, KeptMethodWork>>()[{
        workload.method, workload.runs.empty()}];
    if (kept.work && kept.runs == workload.runs) {
        return kept.work;
    }
    if (RowRepeats rows = rowRepeatsOf(profile.catalog(), workload); !kept.work || kept.rows != rows) {
        kept.work =
            std::make_shared<const MethodWork>(WorkItemFinder(profile, workload, progress).find(rows));
        kept.rows = std::move(rows);
    }
    kept.runs = workload.runs;
    return kept.work;
}

std::optional<double> gigaflopsOf(const Work& work, std::optional<FractionalTicks> time,
                                  const TimeScale& scale) {
    const std::optional<double> rate = billionsPerSecond(work.macs, time, scale);
    return rate && !work.exceedsItsTime ? std::optional(2 * *rate) : std::nullopt;
}

std::optional<double> gigabytesPerSecondOf(const Work& work, std::optional<FractionalTicks> time,
                                           const TimeScale& scale) {
    return work.exceedsItsTime ? std::nullopt : billionsPerSecond(work.bytes, time, scale);
}

std::optional<double> intensityOf(const Work& work) {
    if (!work.macs || !work.macs->isExact() || !work.bytes || !work.bytes->isExact() ||
        work.bytes->count <= 0) {
        return std::nullopt;
    }
    return 2 * static_cast<double>(work.macs->count) / static_cast<double>(work.bytes->count);
}

bool namesProduct(std::string_view op) {
    constexpr auto kParts = std::to_array<std::string_view>(
        {"conv", "linear", "connected", "mm", "matmul", "matrix", "attention", "sdpa"});
    std::string name = lowerCase(op);
    if (const std::size_t convert = name.find("convert"); convert != name.npos) {
        name.erase(convert, std::string_view("convert").size());
    }
    return std::ranges::any_of(kParts, [&](std::string_view part) { return name.find(part) != name.npos; });
}

}  // namespace etscope
