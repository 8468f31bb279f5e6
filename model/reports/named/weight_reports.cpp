#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/queries/program_labels.h"
#include "model/queries/weights/weight_copies.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/reports/weight_cells.h"

namespace etscope {
namespace {

using enum ColumnKind;

/// The uses that pass the filter, the one that names the weight first. An unused weight has a blank one.
std::vector<const WeightUseRow*> chosenUses(const Profile& profile, const StoredWeight& weight,
                                            const ProgramLabels& labels, const Filter& filter) {
    std::vector<const WeightUseRow*> chosen;
    if (weight.uses.empty() && subjectPasses(profile, {}, filter)) {
        chosen.push_back(&weight.mainUse());
    }
    for (const WeightUseRow& use : weight.uses) {
        Subject subject = labels.subjectOf(use.method, use.instruction);
        subject.module = use.module;
        if (labels.chooses(use.method) && subjectPasses(profile, subject, filter)) {
            chosen.push_back(&use);
        }
    }
    std::stable_partition(chosen.begin(), chosen.end(),
                          [](const WeightUseRow* use) { return !use->name.empty(); });
    return chosen;
}

std::string otherModulesOf(const std::vector<const WeightUseRow*>& uses) {
    std::set<std::string> modules;
    for (const WeightUseRow* use : uses) {
        if (use->module != uses.front()->module) {
            modules.insert(moduleTitle(use->module));
        }
    }
    return fmt::to_string(fmt::join(modules, " "));
}

/// `tok.weight in constants`.
std::string weightAndPlace(const StoredWeight& weight) {
    return fmt::format("{} in {}", weightTitle(weight.mainUse()),
                       weight.part == kExternalPart ? weight.file : weight.part);
}

Mark sampledMark(std::size_t column, const StoredWeight& weight, std::string_view why) {
    return {column, Mark::Kind::Inferred,
            fmt::format("They have the same size, and the {} that were sampled are equal. {}",
                        formatBytes(weight.sampledBytes), why)};
}

Table weightsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{
        {column::module(),
         {"name", Text, "Name", "Its name in the ETRecord. Export renames quantised weights."},
         {"role", Text, "Role",
          "What kind of data it is. A delegate blob cannot be split into weights, and holds compiled code "
          "too."},
         {"bytes", ByteCount, "Size"},
         {"share", Share, "Share",
          "Its size as a fraction of the program file and its external weights together."},
         {"dtype", Text, "Type", "The dtype in which it is stored."},
         {"shape", Text, "Shape",
          "Its shape in the model if its name is known, and otherwise the shape in which it is stored."},
         {"part", Text, "Part", "The part of the program file that holds it."},
         {"same_as", Text, "Same as", "Another stored weight that seems to have the same bytes."},
         column::detail(
             {"shared_with", Text, "Shared with", "Other modules that read the same stored bytes."}),
         column::detail({"method", Text, "Method", "The first method that uses it."}),
         column::detail({"instruction", Integer, "Instr.", "The first instruction that uses it."}),
         column::detail({"attribution", Text, "Attribution", "How its module is known."}),
         column::detail({"file", Text, "File", "The file that holds it. Empty if no open file has it."}),
         column::detail({"key", Text, "Key", "Its key among the named data, or in its .ptd."})}};
    const auto total = static_cast<double>(std::max<std::int64_t>(modelBytes(profile), 1));
    const ProgramLabels labels(profile, filter);
    const StoredWeights& weights = storedWeights(profile);
    for (const StoredWeight& weight : weights) {
        progress.stopIfCancelled();
        const std::vector<const WeightUseRow*> uses = chosenUses(profile, weight, labels, filter);
        if (uses.empty() || weight.bytes == 0) {
            continue;
        }
        const WeightUseRow& use = *uses.front();
        const auto ifUsed = [&](auto value) {
            return weight.uses.empty() ? std::nullopt : std::optional(value);
        };
        Row row{cells(use.module, use.name, ifUsed(use.role), weight.bytes,
                      static_cast<double>(weight.bytes) / total, use.dtype, use.shape, weight.part,
                      weight.sameAs ? weightAndPlace(weights[*weight.sameAs]) : "", otherModulesOf(uses),
                      use.method, ifUsed(use.instruction), use.attribution, weight.file, weight.key)};
        row.subject = subjectOfUse(labels, use);
        markIfInferred(row, table.columnIndex("module"), use);
        if (weight.sameAs && weight.sampledBytes < weight.bytes) {
            row.marks.push_back(sampledMark(table.columnIndex("same_as"), weight,
                                            "The report duplicate-weights compares every byte."));
        }
        table.rows.push_back(std::move(row));
    }
    table.sortDescending("bytes");
    return table;
}

Table duplicateWeightsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{{"weight", Text, "Weight"},
                 column::module(),
                 {"bytes", ByteCount, "Size"},
                 {"share", Share, "Share",
                  "Its size as a fraction of the program file and its external weights together."},
                 {"same_as", Text, "Same as"},
                 {"same_as_module", Text, "Its module"},
                 {"equal", Boolean, "Equal",
                  "Whether all of their bytes are equal. Empty if a file changed before they were read."},
                 {"same_name", Boolean, "Same name", "The ETRecord gives both the same name in the model."}}};
    const auto total = static_cast<double>(std::max<std::int64_t>(modelBytes(profile), 1));
    const ProgramLabels labels(profile, filter);
    const StoredWeights& weights = storedWeights(profile);
    const std::map<WeightId, bool> compared = compareWholeWeights(profile, progress);
    for (const WeightCopy& found : weightCopies(profile)) {
        const StoredWeight& copy = weights[found.copy];
        const StoredWeight& original = weights[found.original];
        if (chosenUses(profile, copy, labels, filter).empty() &&
            chosenUses(profile, original, labels, filter).empty()) {
            continue;
        }
        std::optional<bool> equal = found.samplesAgree || !copy.fileNumber || !original.fileNumber
                                        ? std::nullopt
                                        : std::optional(false);
        if (const auto whole = compared.find(found.copy); whole != compared.end()) {
            equal = whole->second;
        }
        Row row{cells(weightAndPlace(copy), copy.mainUse().module, copy.bytes,
                      static_cast<double>(copy.bytes) / total, weightAndPlace(original),
                      original.mainUse().module, equal, found.sameName)};
        row.subject = subjectOfUse(labels, copy.mainUse());
        markIfInferred(row, table.columnIndex("module"), copy.mainUse());
        markIfInferred(row, table.columnIndex("same_as_module"), original.mainUse());
        if (found.samplesAgree && !equal) {
            row.marks.push_back(sampledMark(table.columnIndex("same_as"), copy,
                                            "A file changed before the rest was read; open it again."));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace

Report weightsReport() {
    return {"weights", "a stored weight with its module, largest first", weightsTable};
}

Report duplicateWeightsReport() {
    return {"duplicate-weights", "a weight that is stored twice, checked by reading both copies",
            duplicateWeightsTable};
}

}  // namespace etscope
