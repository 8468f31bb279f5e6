#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using enum ColumnKind;

double programFileBytes(const Profile& profile) {
    Statement total = profile.database().query("SELECT max(total(bytes), 1) FROM et_size_part");
    return total.next() ? total.get<double>(0) : 1;
}

// The first four describe the whole file, whichever method the filter names.

Table sizeTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{{{"part", Text, "Part", "Padding is whatever nothing in the program refers to."},
                 {"bytes", ByteCount, "Size", "Shared data is counted once."},
                 {"share", Share, "Share", "A fraction of the file."}}};
    const double total = programFileBytes(profile);
    for (Statement row = profile.database().query("SELECT * FROM et_size_part"); row.next();) {
        table.rows.push_back(
            {cells(row.get<std::string>(0), row.get<std::int64_t>(1), row.get<double>(1) / total)});
    }
    table.sortDescending("bytes");
    return table;
}

Table sizeItemsTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{{"part", Text, "Part"},
                 {"bytes", ByteCount, "Size"},
                 {"share", Share, "Share", "A fraction of the file."},
                 {"method", Text, "Method", "The first method that uses it. Others may share it."},
                 {"instruction", Integer, "Instr.", "The first instruction that uses it."},
                 column::op(),
                 column::module(),
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"name", Text, "Name", "A program names few constants, and named data often by a hash."}}};
    const double total = programFileBytes(profile);
    const ProgramLabels labels(profile, filter);
    for (Statement row = profile.database().query("SELECT * FROM et_size_item"); row.next();) {
        const auto text = [&](int column) { return row.get<std::string>(column); };
        const auto instruction = row.get<std::optional<InstructionId>>(4);
        const Subject subject = labels.subjectOf(text(3), instruction);
        if (subjectPasses(profile, subject, filter)) {
            table.rows.push_back(
                {cells(text(0), row.get<std::int64_t>(2), row.get<double>(2) / total, text(3), instruction,
                       text(5), subject.module, text(6), text(7), text(1)),
                 subject});
        }
    }
    table.sortDescending("bytes");
    return table;
}

Table externalWeightsTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{{{"name", Text, "Name"},
                 {"file", Text, "File"},
                 {"bytes", ByteCount, "Size"},
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"missing", Boolean, "Missing", "The program needs it, and no open .ptd file has it."},
                 {"shared", Boolean, "Shared",
                  "It has the same bytes as another row, and adds nothing to its file."}}};
    for (Statement row = profile.database().query("SELECT * FROM et_external_weight"); row.next();) {
        const auto file = row.get<std::optional<std::string>>(1);
        table.rows.push_back(
            {cells(row.get<std::string>(0), file, row.get<std::int64_t>(2), row.get<std::string>(3),
                   row.get<std::string>(4), !file, row.get<bool>(5))});
    }
    table.sortDescending("bytes");
    return table;
}

Table constantsTable(const Profile& profile, const Filter& /*filter*/, const Progress& /*progress*/) {
    Table table{{column::method(), {"value", Text, "Value"}}};
    for (Statement row = profile.database().query("SELECT * FROM et_constant"); row.next();) {
        table.rows.push_back({cells(row.get<std::string>(0), row.get<std::string>(1))});
    }
    return table;
}

Table methodIoTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{
        {column::method(),
         {"direction", Text, "Direction"},
         {"position", Integer, "Position"},
         {"dtype", Text, "Type"},
         {"shape", Text, "Shape"},
         {"bytes", ByteCount, "Size"},
         {"planned", Boolean, "Planned", "It lies in an arena. Otherwise the caller provides its memory."}}};
    const ProgramLabels labels(profile, filter);
    for (Statement row = profile.database().query("SELECT * FROM et_method_value"); row.next();) {
        const auto text = [&](int column) { return row.get<std::string>(column); };
        if (labels.chooses(text(0))) {
            table.rows.push_back(
                {cells(text(0), text(1), row.get<std::int64_t>(2), text(3), text(4),
                       row.get<std::optional<std::int64_t>>(5), row.get<std::optional<bool>>(6)),
                 labels.subjectOf(text(0), std::nullopt)});
        }
    }
    return table;
}

Table programOpsTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{column::op(),
                 {"kind", Text, "Kind",
                  "A selective build lists the kernels. The runtime always has the primitives."},
                 {"instructions", Integer, "Instructions"},
                 {"dtypes", Text, "Types", "Those of its tensor arguments."},
                 {"methods", Text, "Methods"}}};
    struct Need {
        std::int64_t instructions = 0;
        std::set<std::string> dtypes;
        std::vector<std::string> methods;
    };
    std::map<std::pair<std::string, std::string>, Need> needs;
    const ProgramLabels labels(profile, filter);
    for (Statement row = profile.database().query("SELECT * FROM et_needed_op"); row.next();) {
        if (const auto method = row.get<std::string>(0); labels.chooses(method)) {
            Need& need = needs[{row.get<std::string>(2), row.get<std::string>(1)}];
            need.instructions += row.get<std::int32_t>(3);
            need.methods.push_back(method);
            std::istringstream dtypes(row.get<std::string>(4));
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
    return {"size-items", "a constant, blob or named data in the program, largest first", sizeItemsTable};
}

Report externalWeightsReport() {
    return {"external-weights", "a weight in a .ptd file, or missing from those open", externalWeightsTable};
}

Report constantsReport() {
    return {"constants", "a constant method", constantsTable};
}

Report methodIoReport() {
    return {"method-io", "an input or output of a method", methodIoTable};
}

Report programOpsReport() {
    return {"program-ops", "an operator or backend that the runtime must be built with", programOpsTable};
}

}  // namespace etscope
