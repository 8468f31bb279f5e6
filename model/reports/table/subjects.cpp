#include "model/reports/table/subjects.h"

#include <algorithm>

#include "model/base/module_path.h"

namespace etscope {
namespace {

/// How closely a row is about the selection; 0 if not at all. The row's most specific member decides.
int closeness(const Catalog* catalog, const Subject& row, const Subject& selection) {
    if (row == selection) {
        return row == Subject{} ? 0 : 4;
    }
    if (!row.method.empty() && row.method != selection.method) {
        return 0;
    }
    if (!row.advice.empty() && row.advice == selection.advice) {
        return 3;
    }
    if (!row.operators.empty()) {
        // A folded row is closer to one of its operators than the cause above it is.
        const bool holdsIt = selection.op && std::ranges::binary_search(row.operators, *selection.op);
        return holdsIt ? (row.advice.empty() ? 2 : 1) : 0;
    }
    if (row.op) {
        if (row.op == selection.op) {
            return 3;
        }
        const bool standsForInstruction =
            catalog != nullptr && catalog->operators[*row.op].kind != OperatorKind::DelegateOp;
        return standsForInstruction && row.instruction && row.instruction == selection.instruction ? 1 : 0;
    }
    if (row.instruction) {
        return row.instruction == selection.instruction ? 2 : 0;
    }
    if (row.module) {
        return selection.module &&
                       (row.module == selection.module || row.module == foldRepeats(*selection.module))
                   ? 2
                   : 0;
    }
    if (row.opType || row.moduleClass) {
        return row.opType == selection.opType && row.moduleClass == selection.moduleClass ? 2 : 0;
    }
    return row.block && row.block == selection.block ? 2 : 0;
}

std::optional<std::size_t> closestRow(std::size_t rows, const auto& closenessOf) {
    std::optional<std::size_t> best;
    int closest = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        if (const int score = closenessOf(row); score > closest) {
            best = row;
            closest = score;
        }
    }
    return best;
}

}  // namespace

Subject subjectOf(const Catalog& catalog, const std::string& method, OperatorId op) {
    const OperatorInfo& info = catalog.operators[op];
    return {.method = method,
            .op = op,
            .instruction = info.instruction,
            .module = catalog.modules[info.module].path};
}

std::string callSuffix(const OperatorInfo& op) {
    const bool isCall = op.kind == OperatorKind::Delegate && op.instruction;
    return isCall ? " #" + std::to_string(op.instruction->value()) : "";
}

bool namesModule(const Subject& subject, const ModuleInfo& module) {
    if (!subject.module) {
        return module.className == subject.moduleClass;
    }
    const bool isFolded = subject.module->find('*') != std::string::npos;
    return module.path == *subject.module || (isFolded && foldRepeats(module.path) == *subject.module);
}

bool coversModule(const Catalog& catalog, const Subject& subject, ModuleId module) {
    for (std::optional<ModuleId> id = module; id; id = catalog.modules[*id].parent) {
        if (namesModule(subject, catalog.modules[*id])) {
            return true;
        }
    }
    return false;
}

bool covers(const Catalog& catalog, const Subject& subject, const OperatorInfo& op) {
    return subject.opType ? op.op == *subject.opType : coversModule(catalog, subject, op.module);
}

std::optional<std::size_t> rowFor(const Table& table, const Subject& selection, const Catalog* catalog) {
    return closestRow(table.rows.size(), [&](std::size_t row) {
        return closeness(catalog, table.rows[row].subject, selection);
    });
}

std::optional<std::size_t> rowFor(const Listing& listing, const Subject& selection, const Catalog* catalog) {
    // Mostly nothing is selected, and no long listing has a row for a whole method.
    constexpr std::size_t kManyRows = 10'000;
    const bool isSkipped =
        listing.rows.size() > kManyRows && selection == Subject{.method = selection.method};
    return closestRow(isSkipped ? 0 : listing.rows.size(),
                      [&](std::size_t row) { return closeness(catalog, listing.subject(row), selection); });
}

SelectedOperators::SelectedOperators(const Catalog& catalog, const Subject& selection)
    : method_(selection.method), operators_(selection.operators) {
    for (const OperatorId id : operators_) {
        const OperatorInfo& op = catalog.operators[id];
        if (op.kind == OperatorKind::Kernel && op.instruction) {
            kernels_.insert(*op.instruction);
        }
        if (const std::string& path = catalog.modules[op.module].path; modules_.insert(path).second) {
            modules_.insert(foldRepeats(path));
        }
        types_.insert(op.op);
    }
}

bool SelectedOperators::holds(const Subject& subject) const {
    const auto isSelected = [this](OperatorId op) { return std::ranges::binary_search(operators_, op); };
    if (!subject.method.empty() && subject.method != method_) {
        return false;
    }
    if (!subject.operators.empty()) {
        return std::ranges::any_of(subject.operators, isSelected);
    }
    if (subject.op) {
        return isSelected(*subject.op);
    }
    if (subject.instruction) {
        return kernels_.contains(*subject.instruction);
    }
    return subject.module ? modules_.contains(*subject.module)
                          : subject.opType && types_.contains(*subject.opType);
}

}  // namespace etscope
