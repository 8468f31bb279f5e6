#include "model/reports/columns.h"

namespace etscope::column {

Column method() {
    return {"method", ColumnKind::Text, "Method", "The method, or a named group of its runs."};
}

Column instruction() {
    return {"instruction", ColumnKind::Integer, "Instr.",
            "The instruction: its position in the method's list of kernel and delegate calls."};
}

Column delegateId() {
    return detail({"delegate_id", ColumnKind::Text, "Delegate id", "The backend's own id for the event."});
}

Column op() {
    return {"op", ColumnKind::Text, "Operator", "The kernel, or the backend's operator."};
}

Column backend() {
    return {"backend", ColumnKind::Text, "Backend",
            "The backend of the delegate that ran it. Files leave it empty for a CPU kernel."};
}

Column module() {
    return {"module", ColumnKind::Text, "Module",
            "The module of the PyTorch model that it is attributed to."};
}

Column callsPerRun() {
    return {"calls_per_run", ColumnKind::Real, "Calls", "How often it ran, on average, in one run."};
}

Column perRun() {
    return {"per_run", ColumnKind::Time, "Mean",
            "Its mean time per run. Means add up to the mean run time; medians do not."};
}

Column median() {
    return {"p50", ColumnKind::Time, "Median",
            "The median of its time per run, which a single slow run does not skew."};
}

Column share() {
    return {"share", ColumnKind::Share, "Share",
            "Its mean time as a fraction of the method's mean run time."};
}

Column shapes() {
    return {"shapes", ColumnKind::Text, "Shapes",
            "The shapes of its inputs, then of its outputs. ≤ marks the upper bound of a dynamic size."};
}

Column source() {
    return detail({"source", ColumnKind::Text, "Source",
                   "The source line that called it: the innermost one outside PyTorch and ExecuTorch."});
}

Column debugHandles() {
    return detail({"debug_handles", ColumnKind::Text, "Debug handles",
                   "The ids that link it to nodes in the ETRecord's graph."});
}

Column detail(Column column) {
    column.detail = true;
    return column;
}

std::string handleList(std::span<const DebugHandle> handles) {
    std::string list;
    for (const DebugHandle handle : handles) {
        list += list.empty() ? "" : " ";
        list += std::to_string(handle.value());
    }
    return list;
}

Mark inferenceMark(std::size_t column) {
    return {column, Mark::Kind::Inferred,
            "Inferred by matching the order of a backend's events to its graph."};
}

Mark estimateMark(std::size_t column) {
    return {column, Mark::Kind::Estimated, "The backend's estimate, not a measurement."};
}

std::vector<Mark> operatorMarks(const OperatorInfo& op, const Table& table) {
    std::vector<Mark> marks;
    if (op.attribution == Attribution::Inferred) {
        marks.push_back({table.columnIndex("module"), Mark::Kind::Inferred,
                         op.kind == OperatorKind::Kernel
                             ? "Inferred from the kernel's name and position, since it has no debug handle."
                             : "Inferred by matching the order of the backend's events to its graph."});
    }
    for (std::size_t column = 0; op.estimated && column < table.columns.size(); ++column) {
        if (table.columns[column].kind == ColumnKind::Time) {
            marks.push_back(estimateMark(column));
        }
    }
    return marks;
}

}  // namespace etscope::column
