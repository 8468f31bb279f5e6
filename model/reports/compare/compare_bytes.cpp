#include "model/reports/compare/compare_bytes.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/queries/contents/stored_rows.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/reports/weight_cells.h"

namespace etscope {
namespace {

/// A part of the file, a method and a module, or a method and an arena.
struct ByteKey {
    std::string first;
    std::string module;
    int arena = 0;

    std::strong_ordering operator<=>(const ByteKey&) const = default;
};

struct ByteEntry {
    /// Its size, with its marks.
    Row size;
    /// A module's type, or an arena's peak.
    Cell detail;
};

using ByteEntries = std::map<ByteKey, ByteEntry>;

/// A label may add a group to the method's name, or join the names of several.
bool labelNamesMethod(const std::optional<std::string>& label, std::string_view method) {
    return !label ||
           fmt::format("|{}|", label->substr(0, label->find(':'))).find(fmt::format("|{}|", method)) !=
               std::string::npos;
}

ByteEntries partEntries(const Profile& profile) {
    ByteEntries entries;
    for (const FilePart& part : storedRows<FilePart>(profile)) {
        entries[{part.name}].size.cells = cells(part.bytes);
    }
    return entries;
}

ByteEntries arenaEntries(const Profile& profile, const Filter& filter, const Progress& progress) {
    ByteEntries entries;
    const Table arenas = runReport("memory", profile, {}, progress);
    for (const Row& row : arenas.rows) {
        const auto& method = std::get<std::string>(arenas.cell(row, "method"));
        if (labelNamesMethod(filter.method, method)) {
            const auto arena = static_cast<int>(std::get<std::int64_t>(arenas.cell(row, "arena")));
            ByteEntry& entry = entries[{method, "", arena}];
            entry.size.cells = {arenas.cell(row, "planned_bytes")};
            entry.detail = arenas.cell(row, "peak_live_bytes");
        }
    }
    return entries;
}

ByteEntries weightEntries(const Profile& profile, const Filter& filter, std::string_view side) {
    const Catalog& catalog = profile.catalog();
    if (!catalog.has(FileKind::Program) || storedWeights(profile).empty()) {
        throw Error(fmt::format(
            "no weights were found in the {} build; if it is a session saved by an older etscope, open its "
            "original files, and if its .pte is not the one that ran, leave out the ETDump",
            side));
    }
    const std::string wanted =
        filter.foldRepeats ? foldRepeats(filter.module.value_or("")) : filter.module.value_or("");
    ByteEntries entries;
    for (const MethodId id : catalog.methods.ids()) {
        const std::string& method = catalog.methods[id].name;
        const std::optional<ModuleWeights> modules =
            labelNamesMethod(filter.method, method) ? moduleWeights(profile, id, filter) : std::nullopt;
        if (!modules) {
            continue;
        }
        for (const auto& [path, module] : *modules) {
            if ((module.bytes > 0 || module.unsplit > 0) &&
                (moduleContains(wanted, path) || moduleContains(path, wanted))) {
                ByteEntry& entry = entries[{method, path}];
                addWeightBytes(entry.size, modules, path);
                entry.detail = module.largestDtype;
            }
        }
    }
    return entries;
}

ByteEntries byteEntries(const Profile& profile, std::string_view side, ByteLevel level, const Filter& filter,
                        const Progress& progress) {
    if (std::ranges::count(profile.catalog().files, FileKind::Program, &FileInfo::kind) == 0) {
        throw Error(fmt::format("the {} build has no program to compare; add its .pte", side));
    }
    return level == ByteLevel::Size     ? partEntries(profile)
           : level == ByteLevel::Memory ? arenaEntries(profile, filter, progress)
                                        : weightEntries(profile, filter, side);
}

std::vector<Column> byteColumns(ByteLevel level) {
    using enum ColumnKind;
    std::vector<Column> columns;
    const auto add = [&](std::initializer_list<Column> more) { columns.insert(columns.end(), more); };
    if (level == ByteLevel::Size) {
        add({{"part", Text, "Part"}});
    } else {
        add({column::method(),
             level == ByteLevel::Weights ? column::module() : Column{"arena", Integer, "Arena"}});
    }
    add({{"base_bytes", ByteCount, "Base", "Before the change."},
         {"new_bytes", ByteCount, "New", "After the change."},
         {"delta_bytes", ByteCount, "Difference", "New minus base."},
         {"change", Change, "Change", "The difference as a fraction of the base."},
         {"status", Text, "Status", "Added or removed, when only one build has the row."}});
    if (level == ByteLevel::Weights) {
        add({{"base_dtype", Text, "Base type", "The dtype of the module's largest weight."},
             {"new_dtype", Text, "New type", "The dtype of the module's largest weight."}});
    } else if (level == ByteLevel::Memory) {
        add({{"base_peak_live_bytes", ByteCount, "Base peak",
              "The most bytes that live tensors occupy at one time."},
             {"new_peak_live_bytes", ByteCount, "New peak",
              "The most bytes that live tensors occupy at one time."}});
    }
    return columns;
}

/// Either entry may be null.
Row byteDifferenceRow(const ByteKey& key, const ByteEntry* base, const ByteEntry* next, ByteLevel level) {
    Row row{cells(key.first)};
    row.subject.method = level == ByteLevel::Size ? "" : key.first;
    if (level == ByteLevel::Weights) {
        row.cells.emplace_back(key.module);
        row.subject.module = key.module;
    } else if (level == ByteLevel::Memory) {
        row.cells.push_back(toCell(key.arena));
    }
    const auto addSide = [&](const ByteEntry* entry) -> std::optional<double> {
        if (entry == nullptr) {
            row.cells.emplace_back();
            return 0;
        }
        for (Mark mark : entry->size.marks) {
            mark.column = row.cells.size();
            row.marks.push_back(std::move(mark));
        }
        return numberIn(row.cells.emplace_back(entry->size.cells.front()));
    };
    const std::optional<double> before = addSide(base);
    const std::optional<double> after = addSide(next);
    // A damaged file may state any size.
    constexpr double kBeyondAnyFile = 1e18;
    const double difference =
        std::clamp(after.value_or(0) - before.value_or(0), -kBeyondAnyFile, kBeyondAnyFile);
    row.cells.push_back(before && after ? toCell(static_cast<std::int64_t>(difference)) : Cell());
    row.cells.push_back(before > 0 && after && next != nullptr ? toCell(difference / *before) : Cell());
    row.cells.push_back(toCell(base == nullptr ? "added" : next == nullptr ? "removed" : ""));
    if (level != ByteLevel::Size) {
        row.cells.push_back(base != nullptr ? base->detail : Cell());
        row.cells.push_back(next != nullptr ? next->detail : Cell());
    }
    return row;
}

}  // namespace

Table compareBytes(const Profile& base, const Profile& next, ByteLevel level, const Filter& filter,
                   DifferenceOrder order, const Progress& progress) {
    const ByteEntries before = byteEntries(base, "base", level, filter, progress);
    const ByteEntries after = byteEntries(next, "new", level, filter, progress);
    const auto hasMethod = [&](const Profile& profile) {
        return std::ranges::any_of(storedRows<MethodValueRow>(profile), [&](const MethodValueRow& value) {
            return labelNamesMethod(filter.method, value.method);
        });
    };
    if (filter.method && level != ByteLevel::Size && !hasMethod(base) && !hasMethod(next)) {
        throw Error(fmt::format("neither program has a method {}", *filter.method));
    }
    // Without a record a side has only roots, and the other's modules would seem added or removed.
    const bool rootsOnly = !base.catalog().has(FileKind::Record) || !next.catalog().has(FileKind::Record);
    std::map<ByteKey, std::pair<const ByteEntry*, const ByteEntry*>> pairs;
    for (const auto& [key, entry] : before) {
        pairs[key].first = &entry;
    }
    for (const auto& [key, entry] : after) {
        pairs[key].second = &entry;
    }
    Table table{byteColumns(level)};
    for (const auto& [key, sides] : pairs) {
        progress.stopIfCancelled();
        if (!rootsOnly || key.module.empty()) {
            table.rows.push_back(byteDifferenceRow(key, sides.first, sides.second, level));
        }
    }
    sortDifferences(table, "delta_bytes", order);
    if (level == ByteLevel::Weights) {
        arrangeAsTree(table);
    }
    narrow(table, filter);
    return table;
}

}  // namespace etscope
