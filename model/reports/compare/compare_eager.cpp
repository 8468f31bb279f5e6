#include "model/reports/compare/compare_eager.h"

#include "model/queries/compare/eager_gaps.h"
#include "model/queries/contents/stored_rows.h"
#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

constexpr const char* kToldByValues =
    "The delegate call has several results of this dtype and shape, so this one was paired with the closest "
    "in value.";

Table emptyEagerTable() {
    using enum ColumnKind;
    Table table;
    table.columns = {column::method(), column::module(), column::op(), {"shape", Text, "Shape"}};
    addDifferenceColumns(table);
    table.columns.insert(
        table.columns.end(),
        {column::detail(column::instruction()),
         {"tensor", Integer, "#", "Its position among all compared results.", true},
         {"node", Text, "Node", "The node in the ETRecord's graph whose PyTorch result it was compared with.",
          true},
         {"dtype", Text, "Type", "The dtype in which it was logged."},
         {"inferred", Boolean, "Inferred",
          "Several nodes could have produced it, so the one with the closest values was chosen.", true},
         {"largest_loss", Boolean, "Largest loss", "The method's error grows most here.", true}});
    return table;
}

Table layerAccuracyTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    return compareWithEager(profile, filter).table;
}

}  // namespace

TensorComparison compareWithEager(const Profile& profile, const Filter& filter) {
    TensorComparison comparison;
    comparison.table = emptyEagerTable();
    const ProgramLabels labels(profile, filter);
    std::int64_t position = 0;
    for (const EagerGapRow& gap : storedRows<EagerGapRow>(profile)) {
        const LoggedTensorId tensor(position++);
        if (!labels.chooses(gap.method)) {
            continue;
        }
        if (gap.largestLoss) {
            comparison.largestLosses.push_back(tensor);
        }
        Subject subject = labels.subjectOf(gap.method, gap.instruction);
        subject.module = gap.module;
        if (!subjectPasses(profile, subject, filter)) {
            continue;
        }
        Row& row = comparison.table.rows.emplace_back();
        row.cells = cells(gap.method, gap.module, gap.op, gap.shape, gap.mse, gap.snrDecibels, gap.cosine,
                          gap.instruction, tensor, gap.node, gap.dtype, gap.inferred, gap.largestLoss);
        row.subject = std::move(subject);
        if (gap.inferred) {
            row.marks.push_back(
                {comparison.table.columnIndex("module"), Mark::Kind::Inferred, kToldByValues});
        }
    }
    for (const Diagnostic& found : profile.catalog().diagnostics) {
        if (found.code == kEagerVerdictCode || found.code == kEagerUnpairedCode) {
            (found.code == kEagerVerdictCode ? comparison.verdicts : comparison.unpaired)
                .push_back(found.cause);
        }
    }
    return comparison;
}

Report layerAccuracyReport() {
    return {"layer-accuracy", "a layer's result that was compared with eager PyTorch's", layerAccuracyTable};
}

}  // namespace etscope
