#include "model/contents/program_labels.h"
#include "model/contents/tensors/compare_tensors.h"
#include "model/contents/tensors/logged_tensors.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

Table tensorsTable(const Profile& profile, const Filter& filter) {
    using enum ColumnKind;
    Table table{{{"tensor", Integer, "#", "Its position among all logged tensors."},
                 {"block", Integer, "Block"},
                 column::instruction(),
                 column::op(),
                 column::module(),
                 {"role", Text, "Role", "A delegate call logs its inputs as well as its outputs."},
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"min", Real, "Min", "Of the finite values."},
                 {"max", Real, "Max", "Of the finite values."},
                 {"mean", Real, "Mean", "Of the finite values."},
                 {"non_finite", Integer, "Non-finite", "How many values are NaN or infinite."},
                 column::detail(column::method()),
                 {"delegate_id", Text, "Delegate id", "Set for a tensor from inside a delegate.", true}}};
    for (const LoggedTensor& tensor : readLoggedTensors(profile, filter)) {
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

Table accuracyTable(const Profile& profile, const Filter& filter) {
    using enum ColumnKind;
    Table table{{{"block", Integer, "Block"},
                 {"output", Integer, "Output"},
                 column::method(),
                 {"test_case", Integer, "Test case"}}};
    addDifferenceColumns(table);
    table.columns.push_back({"note", Text, "Note", "Why an output could not be compared."});
    table.columns.push_back(
        {"paired_in_order", Boolean, "Paired in order",
         "The dump does not name the test case, so it is inferred from the order of the runs."});
    ChosenBlocks chosen(profile, filter);
    for (Statement row = profile.database().query("SELECT * FROM et_accuracy"); row.next();) {
        const auto id = row.get<BlockId>(0);
        // A run that the user has given to another method was compared with the wrong references.
        if (!chosen.contains(id) || profile.blocks()[id].method != row.get<MethodId>(1)) {
            continue;
        }
        const auto metric = [&](int column) { return row.get<std::optional<double>>(column); };
        const std::string& label = profile.blocks()[id].label;
        table.rows.push_back({cells(id, row.get<std::int64_t>(2), label, row.get<std::int64_t>(3), metric(5),
                                    metric(6), metric(7), row.get<std::string>(8), row.get<bool>(4)),
                              {.method = label, .block = id}});
    }
    return table;
}

}  // namespace

Report tensorsReport() {
    return {"tensors", "logged tensor, in file order", tensorsTable};
}

Report accuracyReport() {
    return {"accuracy", "method output that has a reference", accuracyTable};
}

}  // namespace etscope
