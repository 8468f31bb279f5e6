#include "model/contents/tensors/npy_export.h"

#include <set>
#include <system_error>

#include <fmt/format.h>

#include "model/contents/tensors/npy_writer.h"
#include "model/reports/report.h"
#include "model/writers/staged_file.h"

namespace etscope {
namespace {

void saveValues(const RawTensor& values, const std::filesystem::path& file) {
    writeFileWhole(file, [&](std::ostream& out) { writeNpy(values, out); });
}

std::vector<LoggedTensor> listedTensors(const Profile& profile, const Filter& filter) {
    const Table table = runReport("tensors", profile, filter);
    std::set<LoggedTensorId> listed;
    for (const Row& row : table.rows) {
        listed.insert(tensorOfRow(table, row));
    }
    std::vector<LoggedTensor> tensors = readLoggedTensors(profile, filter);
    std::erase_if(tensors, [&](const LoggedTensor& tensor) { return !listed.contains(tensor.id); });
    if (tensors.empty()) {
        throw Error(
            "there is no logged tensor to write; record a dump with tensor logging on, or widen the filter");
    }
    return tensors;
}

}  // namespace

void saveNpy(const Profile& profile, LoggedTensorId id, const std::filesystem::path& file) {
    saveValues(valuesOf(profile, readLoggedTensor(profile, id)), file);
}

void exportNpy(const Profile& profile, const Filter& filter, std::optional<LoggedTensorId> only,
               const std::filesystem::path& folder, const Progress& progress) {
    const std::vector<LoggedTensor> tensors =
        only ? std::vector{readLoggedTensor(profile, *only)} : listedTensors(profile, filter);
    double done = 0;
    for (const LoggedTensor& tensor : tensors) {
        progress.report("Writing tensors", done++ / static_cast<double>(tensors.size()));
        const RawTensor values = valuesOf(profile, tensor);
        // If this fails, so does writing the file, which says why.
        std::error_code ignored;
        std::filesystem::create_directories(folder, ignored);
        saveValues(values, folder / fmt::format("tensor_{}.npy", tensor.id.value()));
    }
}

}  // namespace etscope
