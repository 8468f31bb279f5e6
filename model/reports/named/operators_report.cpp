#include <algorithm>
#include <iterator>
#include <map>

#include "model/reports/columns.h"
#include "model/reports/listings.h"
#include "model/reports/operator_source.h"
#include "model/reports/work_columns.h"

namespace etscope {
namespace {

std::vector<Column> operatorColumns(OperatorFigures figures) {
    std::vector<Column> columns{
        column::method(),
        column::detail(
            {"kind", ColumnKind::Text, "Kind",
             "A CPU kernel, an operator inside a delegate, the rest of a delegate call, or overhead."}),
        column::instruction(),
        column::delegateId(),
        column::op(),
        column::backend(),
        column::module(),
        column::detail({"attribution", ColumnKind::Text, "Attribution",
                        "How its module is known: recorded in the files, shared by several modules, "
                        "inferred, or none."}),
        column::detail(column::callsPerRun()),
        column::perRun(),
        column::median(),
        column::share(),
        column::shapes(),
        column::source(),
        column::debugHandles(),
        column::detail({"inserted", ColumnKind::Boolean, "Inserted",
                        "The backend added it, for example to change a tensor's layout."}),
        column::detail(
            {"estimated", ColumnKind::Boolean, "Estimated", "Its time is the backend's estimate."}),
        column::detail({"note", ColumnKind::Text, "Note", "What else is known about it."}),
    };
    if (figures == OperatorFigures::TimesAndWork) {
        columns.insert(columns.end(), {column::macs(), column::gflops(), column::ioBytes()});
    }
    return columns;
}

/// Formatted only if its cell is asked for.
struct HandlesOfOperator {
    const OperatorInfo* op = nullptr;

    friend Cell toCell(HandlesOfOperator handles) { return column::handleList(handles.op->handles); }
};

/// Passes the values of a row, without its work, to `use`.
auto withOperatorValues(const OperatorRow& row, const auto& use) {
    const OperatorInfo& op = *row.info;
    return use(row.workload->label, op.kind, op.instruction, op.delegateId, op.op, op.backend, row.module,
               op.attribution, row.callsPerRun(), row.mean(), row.median(), row.share(), op.shapes, op.source,
               HandlesOfOperator{&op}, op.inserted, op.estimated, op.note);
}

class OperatorReportRows : public OperatorSource {
public:
    using OperatorSource::OperatorSource;

    Row row(std::size_t item) const override {
        const OperatorRow& op = operatorAt(item);
        Row made{.subject = op.subject()};
        made.cells.reserve(head().columns.size());
        withOperatorValues(op, [&](const auto&... values) { appendCells(made.cells, values...); });
        addWorkAndMarks(op, made);
        return made;
    }

    std::vector<Mark> marks(std::size_t item) const override {
        const OperatorRow& op = operatorAt(item);
        Row made;
        made.cells.reserve(head().columns.size());
        withOperatorValues(op, [&](const auto&... values) { made.cells.resize(sizeof...(values)); });
        addWorkAndMarks(op, made);
        return std::move(made.marks);
    }

    Cell cell(std::size_t item, std::size_t column) const override {
        const OperatorRow& op = operatorAt(item);
        return withOperatorValues(op, [&](const auto&... values) {
            return column < sizeof...(values)
                       ? cellAmong(column, values...)
                       : workCell(column - sizeof...(values), workOf(op), op.median(), head().scale);
        });
    }

    void texts(std::size_t item, RowTexts& into) const override {
        withOperatorValues(operatorAt(item), [&](const auto&... values) { into.setValues(values...); });
    }

    /// Empty without the columns on work.
    std::map<const Workload*, std::shared_ptr<const MethodWork>> works;

private:
    void addWorkAndMarks(const OperatorRow& op, Row& row) const {
        row.marks = column::operatorMarks(*op.info, head());
        if (!works.empty()) {
            appendWork(row, workOf(op), op.median(), op.info->estimated, head().scale);
        }
    }

    Work workOf(const OperatorRow& op) const { return works.at(op.workload)->of(op.id); }
};

Listing listOperators(const Profile& profile, const Filter& filter, OperatorFigures figures,
                      const Progress& progress) {
    const auto workloads = measure(profile, filter, progress);
    std::vector<OperatorRow> rows;
    for (const auto& workload : workloads) {
        std::ranges::copy(operatorRows(profile, *workload, filter), std::back_inserter(rows));
    }
    const auto source =
        std::make_shared<OperatorReportRows>(operatorColumns(figures), profile, workloads, std::move(rows));
    for (const auto& workload : workloads) {
        if (figures == OperatorFigures::TimesAndWork && isListed(profile, *workload, filter)) {
            source->works[workload.get()] = methodWork(profile, *workload, progress);
        }
    }
    Listing listing(source);
    listing.sortDescending("per_run");
    return listing;
}

Table operatorsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    return listOperators(profile, filter, OperatorFigures::TimesAndWork, progress).table(progress);
}

}  // namespace

Listing operatorListing(const Profile& profile, const Filter& filter, const Progress& progress,
                        OperatorFigures figures) {
    const auto list = [&](const Filter& whole) { return listOperators(profile, whole, figures, progress); };
    // Each is kept in its own place, since one page may need both.
    return figures == OperatorFigures::Times
               ? keptListing(profile, filter, list)
               : keptListing(profile, filter, [&](const Filter& whole) { return list(whole); });
}

Report operatorsReport() {
    return {"operators", "a CPU kernel, an operator in a delegate, or the time left over in a call or run",
            operatorsTable};
}

}  // namespace etscope
