#include "app/cli/record/program_files.h"

#include <algorithm>

#include "app/cli/record/whole_files.h"
#include "parsers/input/input_file.h"
#include "parsers/input/listing.h"
#include "parsers/input_limits.h"
#include "parsers/loader.h"
#include "parsers/refusals/partitioner_log_parser.h"

namespace etscope {
namespace {

using FilePaths = std::vector<std::filesystem::path>;

/// A folder may hold several exports. The file that is named after the program wins, then the usual name.
std::optional<std::filesystem::path> companionAmong(FilePaths files, const std::filesystem::path& program,
                                                    std::string_view usualName) {
    // Shortest first: model.int8.ptd starts like model.ptd, but belongs to model.int8.pte.
    std::ranges::stable_sort(files, {}, [](const auto& file) { return file.native().size(); });
    const std::string stem = program.stem().string();
    for (const std::string& start :
         {stem + '.', stem + "_" + std::string(usualName), std::string(usualName)}) {
        for (const std::filesystem::path& file : files) {
            if (file.filename().string().starts_with(start)) {
                return file;
            }
        }
    }
    return files.size() == 1 ? std::optional(files.front()) : std::nullopt;
}

bool hasExternalTensors(const Program& program) {
    return std::ranges::any_of(program.methods, [](const ProgramMethod& method) {
        return std::ranges::count(method.tensors, TensorStorage::External, &ProgramTensor::storage) > 0;
    });
}

Input<Program> readProgramToRun(const std::filesystem::path& path, const Progress& progress) {
    LoadRequest request;
    request.paths.push_back(path);
    // Loading says best what is wrong with a file.
    Bundle bundle = std::filesystem::is_directory(path) ? Bundle() : readBundle(request, progress);
    if (!bundle.program || kindOfFile(path) != ContentKind::Program) {
        throw Origin{.path = path.string()}.error("only a program can be run; name the .pte or .bpte itself");
    }
    return std::move(*bundle.program);
}

}  // namespace

std::vector<std::filesystem::path> ProgramFiles::paths() const {
    FilePaths all = partitionerLogs;
    for (const auto& path : {std::optional<std::filesystem::path>(program.path), record, weights}) {
        if (path) {
            all.push_back(*path);
        }
    }
    return all;
}

ContentKind kindOfFile(const std::filesystem::path& path) try {
    const std::string head = std::filesystem::is_regular_file(path) ? readFileStart(path, kHeadBytes) : "";
    const ContentKind kind = kindOf(asBytes(head), path.filename().string());
    return kind == ContentKind::Zip && startsLikeRecord(asBytes(head)) ? ContentKind::Record : kind;
} catch (const std::runtime_error&) {
    return ContentKind::Foreign;
}

ProgramFiles findProgramFiles(const RecordOptions& options, const Progress& progress) {
    ProgramFiles files;
    files.program = readProgramToRun(options.program, progress);
    FilePaths records;
    FilePaths weights;
    for (const std::filesystem::path& path :
         listFolder(std::filesystem::absolute(options.program).parent_path())) {
        const ContentKind kind = kindOfFile(path);
        if (kind == ContentKind::Record || kind == ContentKind::TensorData) {
            (kind == ContentKind::Record ? records : weights).push_back(path);
        } else if (kind == ContentKind::Text && std::filesystem::file_size(path) <= limits::kLogBytes &&
                   isPartitionerLog(asBytes(readFileContent(path)), progress)) {
            files.partitionerLogs.push_back(path);
        }
    }
    files.record = companionAmong(records, options.program, "etrecord.bin");
    files.weights =
        options.weights ? options.weights : companionAmong(weights, options.program, "weights.ptd");
    if (options.weights && kindOfFile(*options.weights) != ContentKind::TensorData) {
        throw Origin{.path = options.weights->string()}.error(
            "it is missing, or is not a .ptd file; give --weights the one that the export wrote");
    }
    if (!files.weights && hasExternalTensors(files.program.content)) {
        throw Origin{.path = files.program.path}.error(
            "its weights are in a .ptd file that was not found; put that file beside it, or name it with "
            "--weights");
    }
    return files;
}

}  // namespace etscope
