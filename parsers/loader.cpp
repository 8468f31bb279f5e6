#include "parsers/loader.h"

#include <algorithm>
#include <system_error>

#include "model/analysis/build_profile.h"
#include "parsers/backends/registry.h"
#include "parsers/dump/dump_frame.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/input/mapped_file.h"
#include "parsers/program/program_parser.h"
#include "parsers/record/record_parser.h"

namespace etscope {
namespace {

bool readInto(Bundle& bundle, const std::filesystem::path& path, const Progress& progress) try {
    const auto file = std::make_shared<MappedFile>(path);
    const std::string_view text = asText(file->bytes());
    const std::string_view identifier = text.size() >= 8 ? text.substr(4, 4) : "";
    const std::string name = path.filename().string();
    if (looksLikeDump(file->bytes())) {
        bundle.dumps.push_back({path.string(), name, parseDump(file->bytes(), progress)});
    } else if (identifier == "ET12" || identifier == "BP08") {
        bundle.program = {path.string(), name, parseProgram(file->bytes()), file};
    } else if (text.starts_with("PK")) {
        bundle.record = {path.string(), name, parseRecord(file->bytes(), progress)};
    } else {
        return false;
    }
    return true;
} catch (const FormatError& error) {
    throw Error(path.string() + ": " + error.what());
} catch (const std::system_error& error) {
    throw Error(path.string() + ": " + error.code().message() + "; check the path");
}

}  // namespace

Bundle readBundle(const LoadRequest& request, const Progress& progress) {
    Bundle bundle;
    for (const std::filesystem::path& path : request.paths) {
        std::vector<std::filesystem::path> files{path};
        if (std::filesystem::is_directory(path)) {
            files.assign(std::filesystem::directory_iterator(path), {});
            std::erase_if(files, [](const auto& file) { return !std::filesystem::is_regular_file(file); });
            std::sort(files.begin(), files.end());
        }
        bool found = false;
        for (const std::filesystem::path& file : files) {
            found |= readInto(bundle, file, progress);
        }
        if (!found) {
            throw Error(path.string() + ": no ETDump, ETRecord or program here; open one of those");
        }
    }
    return bundle;
}

std::unique_ptr<Profile> loadProfile(const LoadRequest& request, const Progress& progress) {
    return buildProfile(readBundle(request, progress), allBackends(), progress);
}

}  // namespace etscope
