#include "model/exports/npy_export.h"

#include <set>

#include <fmt/format.h>

#include "model/exports/npy_writer.h"
#include "model/reports/named/tensor_reports.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

void stageTensor(const Profile& profile, const LoggedTensor& tensor, const std::filesystem::path& file,
                 StagedFiles& files) {
    const RawTensor values = valuesOf(profile, tensor);
    files.add(file).write([&](std::ostream& out) { writeNpy(values, out); });
}

std::vector<LoggedTensor> listedTensors(const Profile& profile, const Filter& filter,
                                        const Progress& progress) {
    const Table table = runReport("tensors", profile, filter, progress);
    std::set<LoggedTensorId> listed;
    for (const Row& row : table.rows) {
        listed.insert(tensorOfRow(table, row));
    }
    std::vector<LoggedTensor> tensors = readLoggedTensors(profile, filter, progress);
    std::erase_if(tensors, [&](const LoggedTensor& tensor) { return !listed.contains(tensor.id); });
    if (tensors.empty()) {
        throw Error(
            "there is no logged tensor to write; record an ETDump with tensor logging on, or widen the "
            "filter");
    }
    return tensors;
}

}  // namespace

void saveNpy(const Profile& profile, LoggedTensorId id, const std::filesystem::path& file) {
    StagedFiles files(profile.catalog());
    stageTensor(profile, readLoggedTensor(profile, id), file, files);
    files.commit();
}

void stageNpyFiles(const Profile& profile, const Filter& filter, std::optional<LoggedTensorId> only,
                   const std::filesystem::path& folder, const Progress& progress, StagedFiles& files) {
    const std::vector<LoggedTensor> tensors =
        only ? std::vector{readLoggedTensor(profile, *only)} : listedTensors(profile, filter, progress);
    double done = 0;
    for (const LoggedTensor& tensor : tensors) {
        progress.report("Writing tensors", done++ / static_cast<double>(tensors.size()));
        stageTensor(profile, tensor, folder / fmt::format("tensor_{}.npy", tensor.id.value()), files);
    }
}

}  // namespace etscope
