#include "model/reports/weight_cells.h"

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/program_labels.h"

namespace etscope {
namespace {

ModuleWeight weightOfPath(const ModuleWeights& modules, std::string_view path) {
    const auto found = modules.find(path);
    return found != modules.end() ? found->second : ModuleWeight();
}

}  // namespace

Subject subjectOfUse(const ProgramLabels& labels, const WeightUseRow& use) {
    Subject subject = labels.subjectOf(use.method, use.instruction);
    if (use.attribution != Attribution::None && subject.op && !use.module.empty()) {
        subject = {.method = subject.method, .module = use.module};
    }
    return subject;
}

void markIfInferred(Row& row, std::size_t column, const WeightUseRow& use) {
    if (use.attribution == Attribution::Inferred) {
        row.marks.push_back(
            {column, Mark::Kind::Inferred,
             "No file ties this weight to a layer. It was matched by its shape, position or name."});
    }
}

Column weightBytesColumn() {
    return {"weight_bytes", ColumnKind::ByteCount, "Weights",
            "The size of the stored weights that the module and its submodules read. Known only when the "
            ".pte is open."};
}

Cell weightBytesCell(const std::optional<ModuleWeights>& modules, std::string_view path) {
    return modules ? toCell(weightOfPath(*modules, path).known()) : Cell();
}

void addWeightBytes(Row& row, const std::optional<ModuleWeights>& modules, std::string_view path) {
    const std::size_t column = row.cells.size();
    row.cells.push_back(weightBytesCell(modules, path));
    const ModuleWeight module = modules ? weightOfPath(*modules, path) : ModuleWeight();
    const auto mark = [&](Mark::Kind kind, std::int64_t bytes, std::string_view what) {
        if (bytes > 0 && module.known()) {
            row.marks.push_back({column, kind, fmt::format("{} {}.", formatBytes(bytes), what)});
        }
    };
    mark(Mark::Kind::AtLeast, module.unsplit,
         "more cannot be split by module, and is attributed to an enclosing module");
    mark(Mark::Kind::Estimated, module.inBlobs, "of it is delegate blobs, which hold compiled code too");
    mark(Mark::Kind::Inferred, module.inferred, "of it was matched to its layer by shape, position or name");
}

}  // namespace etscope
