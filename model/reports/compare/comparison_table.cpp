#include "model/reports/compare/comparison_table.h"

#include <algorithm>
#include <deque>

#include "model/queries/compare/verdict.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

bool isByModule(CompareLevel level) {
    return level == CompareLevel::Modules || level == CompareLevel::ModuleTree;
}

bool isByOperator(CompareLevel level) {
    return level == CompareLevel::OpTypes || level == CompareLevel::Operators;
}

std::vector<Column> comparisonColumns(CompareLevel level, bool renamed) {
    std::vector<Column> columns{column::method()};
    const auto add = [&](std::initializer_list<Column> more) { columns.insert(columns.end(), more); };
    if (isByModule(level)) {
        add({column::module()});
    } else if (level == CompareLevel::OpTypes) {
        add({column::op(), column::backend()});
    } else if (level == CompareLevel::Operators) {
        add({column::detail({"kind", ColumnKind::Text, "Kind", "As in the operators report."}),
             column::detail(column::instruction()), column::delegateId(), column::op(), column::backend(),
             column::module()});
    }
    add({{"base", ColumnKind::Time, "Base", "The median time per run before the change."},
         {"new", ColumnKind::Time, "New", "The median time per run after the change."},
         {"delta", ColumnKind::Time, "Difference",
          "New minus base. These are medians, so the rows do not add up to the whole run."},
         {"change", ColumnKind::Change, "Change", "The difference as a fraction of the base."},
         {"significant", ColumnKind::Boolean, "Significant",
          "Whether the change is both beyond run-to-run noise and large enough to matter. Empty when the "
          "runs cannot settle that, for example if they are too few or too noisy."},
         {"status", ColumnKind::Text, "Status", "Added or removed, when only one build has the row."},
         column::detail({"p_value", ColumnKind::Real, "p-value",
                         "From the Mann-Whitney U test, with Holm's correction for the number of rows."})});
    if (isByOperator(level)) {
        add({{"base_op", ColumnKind::Text, "Base operator", "Its name in the base build, where that differs.",
              !renamed},
             column::detail({"base_backend", ColumnKind::Text, "Base backend",
                             "The backend that ran it in the base build."})});
    }
    if (level == CompareLevel::Operators) {
        add({column::detail({"base_shapes", ColumnKind::Text, "Base shapes",
                             "The shapes of its inputs, then of its outputs."}),
             column::detail({"new_shapes", ColumnKind::Text, "New shapes",
                             "The shapes of its inputs, then of its outputs."})});
    }
    return columns;
}

const ComparedEntry& namingEntry(const ComparedRow& row) {
    return row.entries.next != nullptr ? *row.entries.next : *row.entries.base;
}

bool isRenamed(const ComparedRow& row) {
    const auto [base, next] = row.entries;
    return base != nullptr && next != nullptr && base->op != nullptr && base->op->op != next->op->op;
}

void markSide(Row& row, std::size_t column, const ComparedEntry* entry, CompareLevel level) {
    if (entry == nullptr) {
        return;
    }
    if (entry->hidden.count > 0) {
        row.marks.push_back({column, Mark::Kind::AtLeast,
                             "A lower bound: it also has a part in time that cannot be split by module."});
    }
    if (entry->inferred && level != CompareLevel::OpTypes) {
        row.marks.push_back(
            {column, Mark::Kind::Inferred,
             "Its module was inferred by matching the order of a backend's events to its graph."});
    }
    if (entry->estimated) {
        row.marks.push_back(column::estimateMark(column));
    }
}

Row differenceRow(const Table& table, const ComparedRow& difference, CompareLevel level) {
    const ComparedEntry& entry = namingEntry(difference);
    const auto [base, next] = difference.entries;
    Row row{cells(difference.method->label), {.method = difference.method->label}};
    const auto add = [&](const auto&... values) { (row.cells.push_back(toCell(values)), ...); };
    if (level == CompareLevel::OpTypes) {
        add(entry.op->op, entry.op->backend);
    } else if (level != CompareLevel::Methods) {
        if (const OperatorInfo* op = entry.op) {
            add(op->kind, op->instruction, op->delegateId, op->op, op->backend);
        }
        add(entry.module);
        row.subject.module = entry.module;
    }
    const std::string_view oneSided = base != nullptr ? "removed" : "added";
    add(difference.base, difference.next, difference.delta(), difference.change(), difference.significant,
        base != nullptr && next != nullptr ? "" : oneSided, difference.pValue);
    if (isByOperator(level)) {
        add(isRenamed(difference) ? base->op->op : "", base != nullptr ? base->op->backend : "");
    }
    if (level == CompareLevel::Operators) {
        add(base != nullptr ? base->op->shapes : "", next != nullptr ? next->op->shapes : "");
    }
    markSide(row, table.columnIndex("base"), base, level);
    markSide(row, table.columnIndex("new"), next, level);
    return row;
}

/// Ids and labels hold in one profile only.
void selectIn(const ComparedMethod& side, const ComparedEntry* entry, CompareLevel level, Subject& subject) {
    if (side.workload) {
        subject.method = side.workload->label;
    }
    if (entry != nullptr && level == CompareLevel::Operators) {
        subject = subjectOf(*side.catalog, subject.method, entry->id);
    } else if (entry != nullptr && level == CompareLevel::OpTypes) {
        subject.opType = entry->op->op;
    }
}

bool tookTime(const ComparedEntry* entry) {
    return entry != nullptr && !entry->times.empty();
}

}  // namespace

Table comparisonTable(const Comparison& comparison, CompareLevel level, const Filter& filter,
                      double minimumChange, const Progress& progress, DifferenceOrder order) {
    std::deque<std::vector<ComparedEntry>> entries;
    std::vector<ComparedRow> differences;
    for (const MethodPair& method : comparison.methods) {
        const auto& base = entries.emplace_back(entriesOf(method.base, level, filter));
        const auto& next = entries.emplace_back(entriesOf(method.next, level, filter));
        for (const EntryPair pair : pairEntries(base, next, level)) {
            progress.stopIfCancelled();
            if (tookTime(pair.base) || tookTime(pair.next)) {
                differences.push_back(comparedRow(method, pair));
            }
        }
    }
    judge(differences, minimumChange, progress);

    Table table{.columns = comparisonColumns(level, std::ranges::any_of(differences, isRenamed)),
                .scale = comparison.scale};
    for (const ComparedRow& difference : differences) {
        table.rows.push_back(differenceRow(table, difference, level));
        selectIn(comparison.selected(*difference.method),
                 comparison.selectsInBase ? difference.entries.base : difference.entries.next, level,
                 table.rows.back().subject);
    }
    sortDifferences(table, "delta", order);
    if (level == CompareLevel::ModuleTree) {
        arrangeAsTree(table);
    }
    narrow(table, filter);
    return table;
}

}  // namespace etscope
