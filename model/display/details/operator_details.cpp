// Kernels, operators inside delegates, and delegate calls.
#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/graph/data_flow.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/refusals.h"
#include "model/queries/time/run_parts.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

constexpr std::size_t kLongestList = 8;

/// The first few, and how many more there are.
std::string abridged(std::vector<std::string> items, std::string_view separator) {
    if (items.size() > kLongestList + 1) {
        const std::size_t more = items.size() - kLongestList;
        items.resize(kLongestList);
        items.push_back(fmt::format("and {} more", more));
    }
    return fmt::format("{}", fmt::join(items, separator));
}

std::string operatorSubtitle(const DetailsContext& context, const OperatorInfo& op) {
    if (op.kind == OperatorKind::Overhead) {
        return partsOfRun(context.catalog, context.workload).brokenDown
                   ? "Time outside all operators: the runtime stepping from one to the next, and the "
                     "profiling itself"
                   : "Kernels, delegates and overhead together, since the ETDump timed only whole runs";
    }
    if (op.kind == OperatorKind::Kernel) {
        return "CPU kernel";
    }
    return "Operator inside " + (op.backend.empty() ? "a delegate" : backendTitle(op.backend));
}

std::string_view attributionText(const OperatorInfo& op, const Catalog& catalog) {
    switch (op.attribution) {
        case Attribution::Recorded:
            return "Recorded: the ETRecord ties it to this module.";
        case Attribution::Shared:
            return "Shared: it does the work of several modules, so all its time counts towards the one that "
                   "contains them.";
        case Attribution::Inferred:
            if (op.kind == OperatorKind::Kernel) {
                return "Inferred: the kernel has no debug handle, so its node was found by its operator and "
                       "its "
                       "place in the graph.";
            }
            return "Inferred: the backend does not say which node an operator came from, so its operators "
                   "were matched to the graph by type and order.";
        case Attribution::None:
            break;
    }
    return catalog.has(FileKind::Record)
               ? "Unknown: nothing ties it to a module, so its time counts towards the model as a whole."
               : "Unknown: add the ETRecord to see modules.";
}

FactGroup moduleFacts(const DetailsContext& context, const OperatorInfo& op) {
    FactGroup group{"Module"};
    if (op.attribution != Attribution::None) {
        group.add(context.linkToModule("Path", op.module));
    }
    group.add({"How found", std::string(attributionText(op, context.catalog))});
    for (std::size_t i = 0; i < std::min(op.sharers.size(), kLongestList); ++i) {
        group.add(context.linkToModule(i == 0 ? "Covers" : " ", op.sharers[i]));
    }
    if (op.sharers.size() > kLongestList) {
        group.add({" ", fmt::format("and {} more", op.sharers.size() - kLongestList)});
    }
    return group;
}

/// The distinct values of one member of the nodes, in their order.
std::string nodeValues(std::span<const NodeRow* const> nodes, std::string NodeRow::*member) {
    std::vector<std::string> values;
    std::set<std::string_view> seen{""};
    for (const NodeRow* node : nodes) {
        if (seen.insert(node->*member).second) {
            values.push_back(node->*member);
        }
    }
    return abridged(std::move(values), "\n");
}

std::string argumentsText(const Profile& profile, const GraphNodes& graph, const NodeRow& node) {
    if (graph.lacksTypes()) {
        return "This session was saved without them; open the original files to see them.";
    }
    return fmt::to_string(fmt::join(formatScalarArguments(argumentsOf(profile, node)), "\n"));
}

std::string kernelNodeText(const OperatorInfo& op, std::span<const NodeRow* const> nodes) {
    if (nodes.size() > 1) {
        return fmt::format("One of {} that share its debug handle; the files do not tell which.",
                           nodes.size());
    }
    if (nodes.empty()) {
        return op.attribution == Attribution::Inferred ? "One of several; the files do not tell which." : "";
    }
    return nodes.front()->name;
}

/// The nodes with the row's handles, but for those that CPU kernels are known to run.
std::vector<const NodeRow*> nodesLeftToDelegates(const Catalog& catalog, const GraphNodes& graph,
                                                 const OperatorInfo& op) {
    std::set<NodeId> onCpu;
    for (const OperatorInfo& other : catalog.operators) {
        if (other.method == op.method && other.node) {
            onCpu.insert(*other.node);
        }
    }
    std::vector<const NodeRow*> nodes = graph.with(op.handles);
    std::erase_if(nodes, [&](const NodeRow* node) { return onCpu.contains(node->id); });
    return nodes;
}

FactGroup originFacts(const DetailsContext& context, OperatorId id) {
    const OperatorInfo& op = context.catalog.operators[id];
    FactGroup group{"Origin"};
    if (op.instruction && op.kind == OperatorKind::DelegateOp) {
        group.add({"Instruction", fmt::format("{}, a delegate call", op.instruction->value()),
                   Subject{.method = context.workload.label, .instruction = op.instruction}});
    } else if (op.instruction) {
        group.add({"Instruction", std::to_string(op.instruction->value())});
    }
    std::vector<std::string> handles;
    handles.reserve(op.handles.size());
    for (const DebugHandle handle : op.handles) {
        handles.push_back(std::to_string(handle.value()));
    }
    group.add({"Handles", abridged(std::move(handles), " ")});
    // Vulkan's ids are JSON, whose content is in the name and the shapes already.
    group.add({"Event", op.delegateId.starts_with('{') ? "" : op.delegateId});
    group.add({"Note", op.kind == OperatorKind::Delegate ? "" : op.note});
    const GraphNodes& graph = graphNodes(context.profile, op.method);
    const std::vector<const NodeRow*> nodes =
        op.kind == OperatorKind::Kernel ? graph.runBy(op) : nodesLeftToDelegates(context.catalog, graph, op);
    if (op.kind == OperatorKind::Kernel) {
        group.add({"Graph node", kernelNodeText(op, nodes)});
    }
    group.add({"Graph op", nodeValues(nodes, &NodeRow::op)});
    group.add({"Original op", nodeValues(nodes, &NodeRow::originalOp)});
    if (nodes.size() == 1) {
        group.add({"Arguments", argumentsText(context.profile, graph, *nodes.front())});
    }
    return group;
}

FactGroup refusalFacts(const DetailsContext& context, OperatorId id) {
    FactGroup group{"Why it is on the CPU"};
    if (context.catalog.operators[id].kind != OperatorKind::Kernel) {
        return group;
    }
    const Refusal refusal = refusalOf(context.profile, id);
    group.add({.name = "Reason", .value = refusal.detail, .aside = std::string(nameOf(refusal.reason))});
    group.add({"Based on", refusal.basis});
    return group;
}

FactGroup tensorFacts(const OperatorInfo& op) {
    FactGroup group{"Tensors"};
    group.add({"Inputs", op.inputs});
    group.add({"Outputs", op.outputs});
    if (group.facts.empty()) {
        group.add({"Shapes", op.shapes});
    }
    return group;
}

FactGroup flowFacts(const DetailsContext& context, OperatorId id) {
    FactGroup group{"Data flow"};
    const auto list = [&](const char* name, const std::vector<OperatorId>& ops) {
        for (std::size_t i = 0; i < std::min(ops.size(), kLongestList); ++i) {
            group.add(context.linkToOperator(i == 0 ? name : " ", ops[i]));
        }
        if (ops.size() > kLongestList) {
            group.add({" ", fmt::format("and {} more", ops.size() - kLongestList)});
        }
    };
    const DataFlow flow = dataFlowOf(context.profile, context.workload, id);
    list("Producers", flow.producers);
    list("Consumers", flow.consumers);
    group.add({"", flow.inDoubt ? "Not known, since the kernel may run any of several nodes." : ""});
    return group;
}

void addOperatorCaveats(Details& details, const OperatorInfo& op) {
    if (op.estimated) {
        details.caveats.emplace_back("This time is the backend's estimate, not a measurement.");
    }
    if (op.inserted) {
        details.caveats.emplace_back("The backend added this step; it is not in your model.");
    }
}

}  // namespace

Details describeOperator(const DetailsContext& context, OperatorId id, std::optional<BlockId> block) {
    const OperatorInfo& op = context.catalog.operators[id];
    Details details{.title = op.op + callSuffix(op), .subtitle = operatorSubtitle(context, op), .op = id};
    if (const OperatorTimes* times = context.workload.find(id)) {
        context.addTimes(details, {times}, context.estimateSign({times}), block);
        if (const auto runs = std::ssize(context.workload.runs); times->calls != runs) {
            details.statistics.add(
                {"Calls",
                 formatNumber(static_cast<double>(times->calls) / static_cast<double>(runs)) + " per run"});
        }
    }
    if (op.kind != OperatorKind::Overhead) {
        addOperatorCaveats(details, op);
        context.addFrames(details, op);
        details.groups = {refusalFacts(context, id),
                          tensorFacts(op),
                          operatorWorkFacts(context, id, details.samples),
                          moduleFacts(context, op),
                          flowFacts(context, id),
                          originFacts(context, id)};
    }
    return details;
}

Details describeCall(const DetailsContext& context, OperatorId id, std::optional<BlockId> block) {
    const OperatorInfo& call = context.catalog.operators[id];
    Details details{.title = call.backend.empty() ? "Delegate call" : backendTitle(call.backend) + " call",
                    .subtitle = "The whole call, with the operators inside",
                    .op = id};
    const auto isInCall = [&](const OperatorInfo& op) { return op.instruction == call.instruction; };
    context.addTimes(details, context.rowsWhere(isInCall), {}, block);
    context.addFrames(details, call);

    const Rows inner = context.rowsWhere(
        [&](const OperatorInfo& op) { return isInCall(op) && op.kind == OperatorKind::DelegateOp; });

    FactGroup partition{"Partition"};
    partition.add(context.timeAndShare("Operators", meanOf(inner)));
    if (const OperatorTimes* rest = context.workload.find(id)) {
        partition.add(context.timeAndShare(inner.empty() ? "Whole call" : "In between", rest->mean));
        if (!inner.empty()) {
            details.subtitle +=
                fmt::format(". Tables list the {} between those operators as “rest of delegate call”.",
                            context.time(rest->mean));
        }
    }
    partition.add({"", call.note});
    const auto listed =
        context.catalog.instructions.find({call.method, call.instruction.value_or(InstructionId(-1))});
    if (listed != context.catalog.instructions.end()) {
        const InstructionInfo& info = listed->second;
        partition.add({"Graph nodes", info.nodes ? formatCount(*info.nodes) : ""});
        partition.add({"Size in .pte", info.blobBytes ? formatBytes(*info.blobBytes) : ""});
        partition.add({"Built with", info.compileSpecs.value_or("")});
    }
    if (const auto caveat = context.catalog.caveats.find(call.backend);
        caveat != context.catalog.caveats.end()) {
        partition.add({"", caveat->second});
    }
    details.groups = {partition,
                      callWorkFacts(context, call.instruction, details.samples),
                      context.costliest("Costliest inside", inner),
                      moduleFacts(context, call),
                      tensorFacts(call),
                      flowFacts(context, id),
                      originFacts(context, id)};
    return details;
}

}  // namespace etscope
