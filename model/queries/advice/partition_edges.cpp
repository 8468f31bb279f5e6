#include "model/queries/advice/partition_edges.h"

#include <algorithm>
#include <utility>

namespace etscope {
namespace {

bool onlyMovesData(const OperatorInfo& op) {
    return op.inserted || op.op.starts_with("Copy") || op.op.starts_with("Static Reshape");
}

/// Those that come before the call's first real work, and the rest.
struct CallEdges {
    std::vector<OperatorId> leading;
    std::vector<OperatorId> trailing;
};

CallEdges edgesOfCall(std::vector<const OperatorRow*> rows) {
    std::erase_if(rows, [](const OperatorRow* row) { return row->info->kind != OperatorKind::DelegateOp; });
    const auto works = [](const OperatorRow* row) {
        return !onlyMovesData(*row->info) && !row->info->op.starts_with("Convert");
    };
    const auto first = std::ranges::find_if(rows, works);
    const auto last = std::find_if(rows.rbegin(), rows.rend(), works).base();
    CallEdges edges;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        // Amid the work, a conversion belongs to a layer. A copy there may well be of a result.
        if (row < first) {
            edges.leading.push_back((*row)->id);
        } else if (row >= last || onlyMovesData(*(*row)->info)) {
            edges.trailing.push_back((*row)->id);
        }
    }
    return edges;
}

}  // namespace

std::vector<Gap> gapsBetweenCalls(std::span<const OperatorRow> rows) {
    std::vector<std::pair<InstructionId, const OperatorRow*>> ordered;
    ordered.reserve(rows.size());
    for (const OperatorRow& row : rows) {
        if (const std::optional<InstructionId> instruction = row.info->instruction) {
            ordered.emplace_back(*instruction, &row);
        }
    }
    std::ranges::sort(ordered);
    std::vector<const OperatorRow*> own;
    std::vector<Gap> gaps;
    std::optional<Gap> open;
    for (auto next = ordered.begin(); next != ordered.end();) {
        own.clear();
        for (const InstructionId instruction = next->first;
             next != ordered.end() && next->first == instruction; ++next) {
            own.push_back(next->second);
        }
        if (own.front()->info->kind == OperatorKind::Kernel) {
            if (open) {
                open->kernels.push_back(own.front());
            }
            continue;
        }
        CallEdges edges = edgesOfCall(own);
        if (open && !open->kernels.empty()) {
            open->edges.insert(open->edges.end(), edges.leading.begin(), edges.leading.end());
            gaps.push_back(std::move(*open));
        }
        open = Gap{.edges = std::move(edges.trailing)};
    }
    return gaps;
}

}  // namespace etscope
