#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/contents/stored_rows.h"
#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/reports/weight_cells.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using enum ColumnKind;

double programFileBytes(const Profile& profile) {
    double total = 0;
    for (const FilePart& part : storedRows<FilePart>(profile)) {
        total += static_cast<double>(part.bytes);
    }
    return std::max(total, 1.0);
}

/// Null for an item that is no weight, or that nothing uses.
const WeightUseRow* useOfItem(const Profile& profile, std::optional<WeightId> id) {
    const StoredWeights& weights = storedWeights(profile);
    return id && weights.contains(*id) && !weights[*id].uses.empty() ? &weights[*id].uses.front() : nullptr;
}

/// Fills in what only a blob or the record says about a row's weight.
void describeWeight(const Table& table, Row& row, const WeightUseRow& use) {
    if (use.attribution != Attribution::None) {
        row.cells[table.columnIndex("module")] = use.module;
    }
    row.cells[table.columnIndex("weight")] = use.name;
    if (table.cell(row, "dtype") == Cell(std::string())) {
        row.cells[table.columnIndex("dtype")] = use.dtype;
        row.cells[table.columnIndex("shape")] = use.shape;
    }
    markIfInferred(row, table.columnIndex("module"), use);
}

Column weightNameColumn() {
    return {"weight", Text, "Weight", "Its name in the model, from the ETRecord."};
}

// The first four describe the whole file, whichever method the filter names.

Table sizeTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{{{"part", Text, "Part",
                  "The part of the file. Bytes that nothing in the program refers to count as padding."},
                 {"bytes", ByteCount, "Size", "Shared data is counted once."},
                 {"share", Share, "Share", "Its size as a fraction of the program file."}}};
    const double total = programFileBytes(profile);
    for (const FilePart& row : storedRows<FilePart>(profile)) {
        table.rows.push_back({cells(row.name, row.bytes, static_cast<double>(row.bytes) / total)});
    }
    table.sortDescending("bytes");
    return table;
}

Table sizeItemsTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{{"part", Text, "Part"},
                 {"bytes", ByteCount, "Size"},
                 {"share", Share, "Share", "Its size as a fraction of the program file."},
                 {"method", Text, "Method", "The first method that uses it. Others may share it."},
                 {"instruction", Integer, "Instr.", "The first instruction that uses it."},
                 column::op(),
                 column::module(),
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"name", Text, "Name",
                  "Its name in the .pte. Most constants have none, and named data is often named by a hash."},
                 weightNameColumn()}};
    const double total = programFileBytes(profile);
    const ProgramLabels labels(profile, filter);
    for (const SizeItemRow& row : storedRows<SizeItemRow>(profile)) {
        const WeightUseRow* use = useOfItem(profile, row.weight);
        Subject subject = labels.subjectOf(row.method, row.instruction);
        if (use != nullptr && use->attribution != Attribution::None) {
            subject.module = use->module;
        }
        if (!subjectPasses(profile, subject, filter)) {
            continue;
        }
        table.rows.push_back(
            {cells(row.part, row.bytes, static_cast<double>(row.bytes) / total, row.method, row.instruction,
                   row.op, subject.module, row.dtype, row.shape, row.name, std::nullopt),
             subject});
        if (use != nullptr) {
            describeWeight(table, table.rows.back(), *use);
        }
    }
    table.sortDescending("bytes");
    return table;
}

Table externalWeightsTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{
        {{"name", Text, "Name"},
         {"file", Text, "File"},
         {"bytes", ByteCount, "Size"},
         {"dtype", Text, "Type"},
         {"shape", Text, "Shape"},
         {"missing", Boolean, "Missing", "The program needs it, and no open .ptd file has it."},
         {"shared", Boolean, "Shared", "It has the same bytes as another row, and adds nothing to its file."},
         column::module(),
         weightNameColumn()}};
    for (const ExternalWeightRow& row : storedRows<ExternalWeightRow>(profile)) {
        table.rows.push_back({cells(row.name, row.file, row.bytes, row.dtype, row.shape, !row.file,
                                    row.shared, std::nullopt, std::nullopt)});
        if (const WeightUseRow* use = useOfItem(profile, row.weight)) {
            describeWeight(table, table.rows.back(), *use);
        }
    }
    table.sortDescending("bytes");
    return table;
}

Table constantsTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{{column::method(), {"value", Text, "Value"}}};
    for (const ConstantRow& row : storedRows<ConstantRow>(profile)) {
        table.rows.push_back({cells(row.method, row.value)});
    }
    return table;
}

Table methodIoTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{column::method(),
                 {"direction", Text, "Direction"},
                 {"position", Integer, "Position"},
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"bytes", ByteCount, "Size"},
                 {"planned", Boolean, "Planned",
                  "It is in planned memory. Otherwise the caller provides its memory."},
                 {"dim_order", Text, "Dim order",
                  "The order of its dimensions in memory: 0 2 3 1 is channels-last. Sessions saved by an "
                  "older etscope lack this; open the original files."}}};
    const ProgramLabels labels(profile, filter);
    for (const MethodValueRow& row : storedRows<MethodValueRow>(profile)) {
        if (labels.chooses(row.method)) {
            table.rows.push_back({cells(row.method, row.direction, row.position, row.dtype, row.shape,
                                        row.bytes, row.planned, row.dimOrder),
                                  labels.subjectOf(row.method, std::nullopt)});
        }
    }
    return table;
}

Table programOpsTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{column::op(),
                 {"kind", Text, "Kind",
                  "A kernel, a primitive or a backend. A selective build must list the kernels; primitives "
                  "are always included."},
                 {"instructions", Integer, "Instructions"},
                 {"dtypes", Text, "Types", "The dtypes of its tensor arguments."},
                 {"methods", Text, "Methods"}}};
    struct Need {
        std::int64_t instructions = 0;
        std::set<std::string> dtypes;
        std::vector<std::string> methods;
    };
    std::map<std::pair<std::string, std::string>, Need> needs;
    const ProgramLabels labels(profile, filter);
    for (const NeededOpRow& row : storedRows<NeededOpRow>(profile)) {
        if (labels.chooses(row.method)) {
            Need& need = needs[{row.kind, row.op}];
            need.instructions += row.instructions;
            need.methods.push_back(row.method);
            std::istringstream dtypes(row.dtypes);
            for (std::string dtype; dtypes >> dtype;) {
                need.dtypes.insert(dtype);
            }
        }
    }
    for (const auto& [key, need] : needs) {
        table.rows.push_back(
            {cells(key.second, key.first, need.instructions, fmt::to_string(fmt::join(need.dtypes, " ")),
                   fmt::to_string(fmt::join(need.methods, " "))),
             {.method = filter.method.value_or(""), .opType = key.second}});
    }
    return table;
}

}  // namespace

Report sizeReport() {
    return {"size", "a part of the program file", sizeTable};
}

Report sizeItemsReport() {
    return {"size-items", "a constant, delegate blob or named data in the program, largest first",
            sizeItemsTable};
}

Report externalWeightsReport() {
    return {"external-weights", "a weight in a .ptd file, or one that no open .ptd file has",
            externalWeightsTable};
}

Report constantsReport() {
    return {"constants", "a constant method, with the value that it returns", constantsTable};
}

Report methodIoReport() {
    return {"method-io", "an input or output of a method", methodIoTable};
}

Report programOpsReport() {
    return {"program-ops", "an operator or backend that the runtime must be built with", programOpsTable};
}

}  // namespace etscope
