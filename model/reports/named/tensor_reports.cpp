#include "model/reports/named/tensor_reports.h"

#include "model/queries/chosen_blocks.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/queries/contents/stored_rows.h"
#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/reports/compare/compare_tensors.h"
#include "model/reports/report.h"
#include "model/store/profile.h"
#include "model/store/tables/eager_gap_row.h"

namespace etscope {
namespace {

Table tensorsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    using enum ColumnKind;
    Table table{
        {{"tensor", Integer, "#", "Its position among all logged tensors."},
         {"block", Integer, "Block"},
         column::instruction(),
         column::op(),
         column::module(),
         {"role", Text, "Role",
          "What the tensor is to its operator. A delegate call logs its inputs as well as its outputs."},
         {"dtype", Text, "Type"},
         {"shape", Text, "Shape"},
         {"min", Real, "Min", "Computed over the finite values only."},
         {"max", Real, "Max", "Computed over the finite values only."},
         {"mean", Real, "Mean", "Computed over the finite values only."},
         {"non_finite", Integer, "Non-finite", "How many values are NaN or infinite."},
         column::detail(column::method()),
         {"delegate_id", Text, "Delegate id", "Set for a tensor from inside a delegate.", true}}};
    for (const LoggedTensor& tensor : readLoggedTensors(profile, filter, progress)) {
        progress.stopIfCancelled();
        if (subjectPasses(profile, tensor.subject, filter)) {
            const TensorStatistics statistics = tensor.statistics.value_or(TensorStatistics());
            table.rows.push_back(
                {cells(tensor.id, tensor.block, tensor.subject.instruction, tensor.op, tensor.subject.module,
                       tensor.role, tensor.layout.dtype, formatShape(exactShape(tensor.layout.sizes)),
                       statistics.min, statistics.max, statistics.mean,
                       tensor.statistics ? std::optional(statistics.nonFinite) : std::nullopt,
                       tensor.subject.method, tensor.delegateId),
                 tensor.subject});
        }
    }
    return table;
}

constexpr const char* kAssignedLater =
    "not compared, since you assigned its run to a method and outputs are compared only when the files are "
    "opened; open a program that has only this method";

/// Their run is none of the profile's blocks.
void addEagerOutputs(Table& table, const Profile& profile, const Filter& filter) {
    const ProgramLabels labels(profile, filter);
    for (const EagerGapRow& gap : storedRows<EagerGapRow>(profile)) {
        if (gap.output && labels.chooses(gap.method)) {
            table.rows.push_back({cells(std::nullopt, gap.output, gap.method, std::nullopt, gap.mse,
                                        gap.snrDecibels, gap.cosine, "against eager PyTorch", false),
                                  labels.subjectOf(gap.method, std::nullopt)});
        }
    }
}

Table accuracyTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    using enum ColumnKind;
    Table table{{{"block", Integer, "Block"},
                 {"output", Integer, "Output"},
                 column::method(),
                 {"test_case", Integer, "Test case"}}};
    addDifferenceColumns(table);
    table.columns.push_back(
        {"note", Text, "Note", "Why an output could not be compared, or what it was compared with."});
    table.columns.push_back(
        {"paired_in_order", Boolean, "Paired in order",
         "The ETDump does not name the test case, so it is inferred from the order of the runs."});
    ChosenBlocks chosen(profile, filter);
    for (const AccuracyRow& row : storedRows<AccuracyRow>(profile)) {
        if (!chosen.contains(row.block)) {
            continue;
        }
        const Block& block = profile.blocks()[row.block];
        // A run that the user has given to another method was compared with the wrong references, or none.
        const bool reassigned = block.method != row.method;
        constexpr auto kUnknown = std::nullopt;
        table.rows.push_back({reassigned || row.testCase == kNoTestCase
                                  ? cells(block.id, row.output, block.label, kUnknown, kUnknown, kUnknown,
                                          kUnknown, reassigned ? kAssignedLater : row.note, kUnknown)
                                  : cells(block.id, row.output, block.label, row.testCase, row.mse,
                                          row.snrDecibels, row.cosine, row.note, row.pairedInOrder),
                              {.method = block.label, .block = block.id}});
    }
    addEagerOutputs(table, profile, filter);
    return table;
}

}  // namespace

LoggedTensorId tensorOfRow(const Table& table, const Row& row) {
    return LoggedTensorId(std::get<std::int64_t>(table.cell(row, "tensor")));
}

Report tensorsReport() {
    return {"tensors", "a logged tensor, in file order", tensorsTable};
}

Report accuracyReport() {
    return {"accuracy", "a method output, compared with its reference output", accuracyTable};
}

}  // namespace etscope
