#include <set>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/node_fates.h"
#include "model/queries/graph/refusals.h"
#include "model/queries/graph/typed_graph.h"
#include "model/reports/columns.h"
#include "model/reports/listings.h"
#include "model/reports/operator_source.h"

namespace etscope {
namespace {

/// Whether they ran or not.
std::set<InstructionId> delegateCallsOf(const Catalog& catalog, const Workload& workload) {
    std::set<InstructionId> calls;
    const auto note = [&](const OperatorInfo& op) {
        if (op.kind == OperatorKind::Delegate && op.instruction) {
            calls.insert(*op.instruction);
        }
    };
    for (const auto& [key, instruction] : catalog.instructions) {
        if (key.first == workload.method) {
            note(catalog.operators[instruction.op]);
        }
    }
    for (const OperatorTimes& times : workload.operators) {
        note(catalog.operators[times.op]);
    }
    return calls;
}

std::vector<Column> fallbackColumns() {
    return {
        column::method(),
        column::instruction(),
        column::op(),
        column::module(),
        column::shapes(),
        column::perRun(),
        column::share(),
        {"splits", ColumnKind::Boolean, "Splits",
         "It lies between two delegate calls, which might otherwise be one."},
        column::median(),
        column::source(),
        column::detail({"preserved", ColumnKind::Boolean, "Kept whole",
                        "Export preserved its operator from decomposition, for a backend to handle."}),
        column::detail(
            {"node", ColumnKind::Text, "Graph node",
             "The node in the ETRecord's graph that it runs. Empty if the files do not show which."}),
        column::detail(
            {"arguments", ColumnKind::Text, "Arguments", "That node's arguments other than tensors."}),
        column::detail({"original_op", ColumnKind::Text, "Original op",
                        "The operator that your code called, before export decomposed it."}),
        {"reason", ColumnKind::Text, "Reason",
         "Why it was not delegated, according to the partitioner's rules or its log."},
        {"detail", ColumnKind::Text, "Detail", "The reason in words, with the actual value."},
    };
}

/// What is said of a kernel whatever the runs are.
struct FallbackWords {
    std::optional<bool> preserved;
    std::string node;
    std::string arguments;
    std::shared_ptr<const Refusal> refusal;
};

std::shared_ptr<const FallbackWords> fallbackWords(const Profile& profile, const OperatorRow& kernel) {
    auto& kept =
        profile.cache<std::unordered_map<OperatorId, std::shared_ptr<const FallbackWords>>>()[kernel.id];
    if (!kept) {
        const OperatorInfo& op = *kernel.info;
        FallbackWords words{.preserved = runsPreservedOp(profile, op)};
        if (const NodeRow* node = graphNodes(profile, op.method).find(op.node)) {
            words.node = node->name;
        }
        if (const Graph& graph = typedGraph(profile, op.method); op.node && graph.nodes.contains(*op.node)) {
            words.arguments = fmt::to_string(
                fmt::join(formatScalarArguments(graph.argumentsOf(graph.nodes[*op.node])), ", "));
        }
        words.refusal = sharedRefusalOf(profile, kernel.id);
        kept = std::make_shared<const FallbackWords>(std::move(words));
    }
    return kept;
}

struct FallbackKernel {
    std::shared_ptr<const FallbackWords> words;
    bool splits = false;
};

auto withFallbackValues(const OperatorRow& row, const FallbackKernel& kernel, const auto& use) {
    const OperatorInfo& op = *row.info;
    const FallbackWords& words = *kernel.words;
    return use(row.workload->label, op.instruction, op.op, row.module, op.shapes, row.mean(), row.share(),
               kernel.splits, row.median(), op.source, words.preserved, words.node, words.arguments,
               words.refusal->originalOp, words.refusal->reason, words.refusal->detail);
}

class FallbackRows : public OperatorSource {
public:
    using OperatorSource::OperatorSource;

    Row row(std::size_t item) const override {
        Row made{.subject = subject(item)};
        made.cells = withFallbackValues(operatorAt(item), kernels[item],
                                        [](const auto&... values) { return cells(values...); });
        return made;
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        return withFallbackValues(operatorAt(item), kernels[item],
                                  [column](const auto&... values) { return cellAmong(column, values...); });
    }

    void texts(std::size_t item, RowTexts& into) const override {
        withFallbackValues(operatorAt(item), kernels[item],
                           [&](const auto&... values) { into.setValues(values...); });
    }

    std::vector<Mark> marks(std::size_t /*item*/) const override { return {}; }

    /// By item.
    std::vector<FallbackKernel> kernels;
};

Listing listFallbacks(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto workloads = measure(profile, filter, progress);
    std::vector<OperatorRow> rows;
    std::vector<FallbackKernel> kernels;
    for (const auto& workload : workloads) {
        const std::set<InstructionId> calls = delegateCallsOf(profile.catalog(), *workload);
        if (calls.empty()) {
            continue;
        }
        for (const OperatorRow& row : operatorRows(profile, *workload, filter)) {
            if (const OperatorInfo& op = *row.info; op.kind == OperatorKind::Kernel) {
                progress.stopIfCancelled();
                rows.push_back(row);
                kernels.push_back({fallbackWords(profile, row),
                                   op.instruction > *calls.begin() && op.instruction < *calls.rbegin()});
            }
        }
    }
    const auto source =
        std::make_shared<FallbackRows>(fallbackColumns(), profile, workloads, std::move(rows));
    source->kernels = std::move(kernels);
    Listing listing(source);
    listing.sortDescending("per_run");
    return listing;
}

Table fallbacksTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    return listFallbacks(profile, filter, progress).table(progress);
}

}  // namespace

Listing fallbackListing(const Profile& profile, const Filter& filter, const Progress& progress) {
    return keptListing(profile, filter,
                       [&](const Filter& whole) { return listFallbacks(profile, whole, progress); });
}

Report fallbacksReport() {
    return {"fallbacks", "an operator left on the CPU in a method that has delegates", fallbacksTable};
}

}  // namespace etscope
