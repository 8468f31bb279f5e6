#include "app/cli/record/recording_folder.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "app/cli/record/whole_files.h"
#include "model/base/text/escape.h"
#include "parsers/input/input_file.h"
#include "parsers/input/listing.h"
#include "parsers/loader.h"
#include "parsers/recording/checksum.h"
#include "parsers/recording/description.h"

namespace etscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDescriptionName = "recording.json";

Error fileInTheWay(const fs::path& file) {
    return Origin{.path = file.string()}.error(
        "this file is not from an earlier recording, and the new recording would overwrite it or be mixed up "
        "with it; record into another folder, or move the file");
}

bool haveSameBytes(const fs::path& a, const fs::path& b) {
    return fs::is_regular_file(a) && (fs::equivalent(a, b) || (fs::file_size(a) == fs::file_size(b) &&
                                                               fileChecksum(a) == fileChecksum(b)));
}

std::map<std::string, std::string> filesOfRecordingIn(const fs::path& folder) try {
    const fs::path description = folder / kDescriptionName;
    return fs::exists(description) ? parseRecordingDescription(asBytes(readFileContent(description))).files
                                   : std::map<std::string, std::string>();
} catch (const FormatError&) {
    throw fileInTheWay(folder / kDescriptionName);
}

}  // namespace

std::string uniqueFolderName() {
    std::random_device random;
    return fmt::format("etscope-{:08x}{:08x}", random(), random());
}

RecordingFolder::RecordingFolder(const fs::path& folder, const ProgramFiles& files)
    : folder_(fs::absolute(folder)), files_(files), hidden_(folder_ / ("." + uniqueFolderName())) {
    fs::path reached = folder_.root_path();
    for (const fs::path& part : folder_.relative_path()) {
        if (reached /= part; !fs::is_directory(reached) && fs::create_directory(reached)) {
            madeFolders_.emplace_front(reached);
        }
    }
    // Before anything runs, so that the user does not wait for a refusal.
    survey();
    fs::create_directories(scratch());
    fs::create_directory(staged(""));
}

RecordingFolder::~RecordingFolder() {
    std::error_code ignored;
    if (!keepsHidden_) {
        fs::remove_all(hidden_, ignored);
    }
    while (!madeFolders_.empty()) {
        madeFolders_.pop_front();
    }
}

bool RecordingFolder::isAlreadyThere(const fs::path& source) const {
    return haveSameBytes(folder_ / source.filename(), source);
}

bool RecordingFolder::wouldConfuse(const fs::path& file) const {
    const ContentKind kind = kindOfFile(file);
    if (kind == ContentKind::Program) {
        // A .bpte may lie beside its own .pte.
        LoadRequest request;
        request.paths.push_back(file);
        return asText(readBundle(request, Progress()).program.value().content.pte) !=
               asText(files_.program.content.pte);
    }
    return kind == ContentKind::Dump || kind == ContentKind::DebugBuffer ||
           (kind == ContentKind::Record && files_.record && !haveSameBytes(file, *files_.record));
}

RecordingFolder::Survey RecordingFolder::survey() const {
    const std::map<std::string, std::string> listed = filesOfRecordingIn(folder_);
    const std::vector<fs::path> sources = files_.paths();
    Survey found;
    for (const fs::path& file : listFolder(folder_)) {
        const fs::path name = file.filename();
        const auto entry = listed.find(validUtf8(name.string()));
        const bool isRecordings = entry != listed.end() && fs::is_regular_file(fs::symlink_status(file)) &&
                                  fileChecksum(file) == entry->second;
        const auto source = std::ranges::find(sources, name, &fs::path::filename);
        if (source != sources.end() && isAlreadyThere(*source)) {
            if (isRecordings) {
                found.inherited.insert(*entry);
            }
        } else if (isRecordings || name == kDescriptionName) {
            found.replaced.push_back(name);
        } else if (source != sources.end() || wouldConfuse(file)) {
            throw fileInTheWay(file);
        }
    }
    return found;
}

void RecordingFolder::commit(Recording recording) {
    for (const fs::path& source : files_.paths()) {
        if (!isAlreadyThere(source)) {
            fs::copy_file(source, staged(source.filename()));
        }
    }
    files_.program.requireUnchanged();
    const Survey earlier = survey();
    recording.files = earlier.inherited;
    std::vector<std::pair<fs::path, fs::path>> moves;
    fs::create_directory(hidden_ / "old");
    for (const fs::path& name : earlier.replaced) {
        moves.emplace_back(folder_ / name, hidden_ / "old" / name);
    }
    // The description arrives first, so that no file of the recording is ever there unlisted.
    moves.emplace_back(staged(kDescriptionName), folder_ / kDescriptionName);
    for (const fs::path& file : listFolder(staged(""))) {
        recording.files[file.filename().string()] = fileChecksum(file);
        moves.emplace_back(file, folder_ / file.filename());
    }
    writeFileContent(staged(kDescriptionName), recordingDescriptionText(recording));

    std::size_t done = 0;
    try {
        for (; done < moves.size(); ++done) {
            if (fs::exists(fs::symlink_status(moves[done].second))) {
                throw fileInTheWay(moves[done].second);
            }
            fs::rename(moves[done].first, moves[done].second);
        }
    } catch (...) {
        keepsHidden_ = true;
        while (done-- > 0) {
            fs::rename(moves[done].second, moves[done].first);
        }
        keepsHidden_ = false;
        throw;
    }
    for (UnfinishedPath& made : madeFolders_) {
        made.keep();
    }
}

}  // namespace etscope
