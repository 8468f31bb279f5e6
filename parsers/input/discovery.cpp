#include "parsers/input/discovery.h"

#include <functional>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "model/base/file_name.h"
#include "parsers/dump/dump_split.h"
#include "parsers/input/listing.h"
#include "parsers/input/log/console_log.h"
#include "parsers/input/storage/unpacker.h"
#include "parsers/input/storage/watched_file.h"
#include "parsers/input_limits.h"
#include "parsers/refusals/partitioner_log_parser.h"

namespace etscope {
namespace {

/// A file on disk, a zip's entry or what a gzip holds, of which only the start has been read.
struct Candidate {
    Origin origin;
    std::string name;
    std::string head;
    /// Zero when it is not known.
    std::uint64_t size = 0;
    std::function<SharedBytes()> open;

    /// Whether the user would miss it, were it passed over in silence.
    bool expected() const { return origin.named || namedLikeOurs(name); }
};

class Finder {
public:
    explicit Finder(const Progress& progress) : progress_(progress), unpacker_(progress) {}

    void addPath(const std::filesystem::path& path) {
        const Origin origin{.path = path.string(), .named = true};
        const std::size_t filesBefore = found_.files.size();
        repeated_ = false;
        rejected_.clear();
        try {
            if (std::filesystem::is_directory(path)) {
                for (const std::filesystem::path& file : listFolder(path)) {
                    addFile(file, false);
                }
            } else {
                addFile(path, true);
            }
        } catch (...) {
            throw origin.error(describeReadFailure());
        }
        if (found_.files.size() == filesBefore && !repeated_) {
            throw rejected_.empty() ? origin.error(
                                          "it holds no ETDump, ETRecord or program; open the folder that has "
                                          "them, since sub-folders and zips within it are not searched")
                                    : rejected_.front().first.error(rejected_.front().second);
        }
        for (const InputFile& file : std::span(found_.files).subspan(filesBefore)) {
            found_.inputPaths.push_back(file.origin.path);
        }
        for (const auto& [file, cause] : rejected_) {
            found_.inputPaths.push_back(file.path);
            found_.diagnostics.push_back(file.skipped(Severity::Warning, cause));
        }
    }

    void setDebugBuffer(const std::filesystem::path& path) {
        const Origin origin{.path = path.string(), .named = true};
        std::erase_if(found_.files,
                      [](const InputFile& file) { return file.kind == ContentKind::DebugBuffer; });
        try {
            const std::shared_ptr<WatchedFile> watched = watchIfRegular(path);
            const OpenFile file = OpenFile::existing(path);
            const std::string head = file.read(kHeadBytes);
            if (head.empty()) {
                throw FormatError(describeForeign({}));
            }
            found_.files.push_back({ContentKind::DebugBuffer, origin, contentOf(watched, file, head)});
            found_.inputPaths.push_back(origin.path);
        } catch (...) {
            throw origin.error(describeReadFailure());
        }
    }

    Discovery finish() { return std::move(found_); }

private:
    static std::shared_ptr<WatchedFile> watchIfRegular(const std::filesystem::path& path) {
        return std::filesystem::is_regular_file(path) ? std::make_shared<WatchedFile>(path) : nullptr;
    }

    SharedBytes contentOf(const std::shared_ptr<WatchedFile>& watched, const OpenFile& file,
                          const std::string& head) {
        return watched ? watched->map(file) : unpacker_.drain(asBytes(head), file);
    }

    void addFile(const std::filesystem::path& path, bool named) {
        Candidate candidate{.origin = {.path = path.string(), .named = named},
                            .name = path.filename().string()};
        const std::size_t findsBefore = found_.files.size() + rejected_.size();
        std::shared_ptr<WatchedFile> watched;
        try {
            watched = watchIfRegular(path);
            const OpenFile file = OpenFile::existing(path);
            if (watched && isRepeat(path, named)) {
                return;
            }
            candidate.size = watched ? watched->size() : 0;
            candidate.head = file.read(kHeadBytes);
            candidate.open = [&] { return contentOf(watched, file, candidate.head); };
            examine(candidate);
        } catch (const std::exception& failure) {
            if (watched && dynamic_cast<const Error*>(&failure) != nullptr) {
                watched->requireUnchanged();
            }
            reject(candidate, describeReadFailure());
        }
        // Other files in the folder, such as another program's log, are free to change.
        if (watched && found_.files.size() + rejected_.size() != findsBefore) {
            watched->requireUnchanged();
        }
    }

    /// Whether the file has already been used, by this path or another. Naming it still marks it as meant.
    bool isRepeat(const std::filesystem::path& path, bool named) {
        const auto [first, isNew] = seen_.try_emplace(std::filesystem::canonical(path), path.string());
        if (isNew) {
            return false;
        }
        bool used = false;
        for (InputFile& file : found_.files) {
            if (file.origin.path == first->second) {
                used = true;
                file.origin.named |= named && file.origin.within.empty();
            }
        }
        repeated_ |= used;
        return used;
    }

    /// A file that is ours by its content but cannot be read stops the load, wherever it is.
    void examine(const Candidate& candidate) {
        progress_.stopIfCancelled();
        const ContentKind kind = kindOf(asBytes(candidate.head), candidate.name);
        try {
            examineAs(kind, candidate);
        } catch (...) {
            const std::string cause = describeReadFailure();
            if (kind == ContentKind::Dump || kind == ContentKind::Program ||
                startsLikeRecord(asBytes(candidate.head))) {
                throw candidate.origin.error(cause);
            }
            // Text that could not be searched may have held a dump.
            if (kind == ContentKind::Text || candidate.expected()) {
                rejected_.emplace_back(candidate.origin, cause);
            }
        }
    }

    void examineAs(ContentKind kind, const Candidate& candidate) {
        if (kind == ContentKind::Zip) {
            examineZip(candidate);
        } else if (kind == ContentKind::Gzip) {
            examineGzip(candidate);
        } else if (kind == ContentKind::Text) {
            examineText(candidate);
        } else if (kind == ContentKind::Dump) {
            addDumps(candidate.origin, candidate.open());
        } else if (kind == ContentKind::Foreign) {
            reject(candidate, describeForeign(asBytes(candidate.head)));
        } else if (kind != ContentKind::Session || candidate.origin.named) {
            found_.files.push_back({kind, candidate.origin, candidate.open()});
        }
    }

    void addDumps(Origin origin, const SharedBytes& file) {
        std::vector<DumpInFile> dumps = splitDumps(file.bytes, progress_);
        for (std::size_t i = 0; i < dumps.size(); ++i) {
            origin.part = dumps.size() > 1 ? fmt::format("dump {}", i + 1) : "";
            SharedBytes content{dumps[i].bytes, file.owner, file.source};
            if (!dumps[i].restored.empty()) {
                content = SharedBytes::of(std::move(dumps[i].restored));
                found_.diagnostics.push_back(
                    {Severity::Info,
                     "text-mode-dump",
                     fmt::format("{} was written in text mode, which put a CR before each LF byte. etscope "
                                 "removed them, so the results are not affected.",
                                 origin.shortName()),
                     {"For other tools to read it, make your runner open the file with \"wb\"."},
                     origin.path});
            }
            found_.files.push_back({ContentKind::Dump, origin, std::move(content)});
        }
    }

    void examineZip(const Candidate& zip) {
        if (zip.size > limits::kStrayArchiveBytes && !zip.expected() &&
            !startsLikeRecord(asBytes(zip.head))) {
            return;
        }
        const SharedBytes content = zip.open();
        const ZipArchive archive(content.bytes);
        if (archive.find("ETRECORD_V0")) {
            found_.files.push_back({ContentKind::Record, zip.origin, content});
        } else if (!zip.origin.named) {
            reject(
                zip,
                "the zip is not an ETRecord: it has no entry ETRECORD_V0; write it with generate_etrecord");
        } else {
            const std::size_t filesBefore = found_.files.size();
            for (const std::vector<ZipMember>& level : listZipLevels(archive)) {
                if (found_.files.size() == filesBefore) {
                    examineMembers(zip.origin.path, archive, level);
                }
            }
        }
    }

    void examineMembers(const std::string& path, const ZipArchive& archive,
                        const std::vector<ZipMember>& members) {
        for (const ZipMember& member : members) {
            const ZipEntry& entry = *member.entry;
            // First, since GCC 12 destroys a nested member twice when a later initialiser throws.
            std::string head = headOf(path, archive, entry);
            const Candidate inner{.origin = {.path = path, .within = "/" + entry.name},
                                  .name = member.name,
                                  .head = std::move(head),
                                  .size = entry.size,
                                  .open = [&] { return unpacker_.unzip(archive, entry); }};
            examine(inner);
        }
    }

    /// A zip that is damaged or encrypted must not open with some of its files missing.
    static std::string headOf(const std::string& path, const ZipArchive& archive, const ZipEntry& entry) try {
        return archive.head(entry, kHeadBytes);
    } catch (const FormatError& error) {
        throw Origin{.path = path}.error(error.what());
    }

    void examineGzip(const Candidate& gzip) {
        const Candidate inner{.origin = gzip.origin,
                              .name = std::string(withoutGzipSuffix(gzip.name)),
                              .head = gunzipHead(asBytes(gzip.head), kHeadBytes),
                              .size = gzip.size,
                              .open = [&] { return unpacker_.gunzip(gzip.open().bytes); }};
        const ContentKind kind = kindOf(asBytes(inner.head), inner.name);
        if (inner.head.empty()) {
            reject(gzip, "the gzip file is empty, truncated or damaged; copy it again");
        } else if (kind == ContentKind::Gzip) {
            reject(gzip, "it was gzipped twice; unpack it once with gunzip");
        } else if (kind != ContentKind::Text || gzip.expected() || gzip.size <= limits::kStrayArchiveBytes) {
            examine(inner);
        }
    }

    void examineText(const Candidate& text) {
        if (text.size > limits::kLogBytes && !text.expected() && !text.name.ends_with(".log")) {
            return;
        }
        // Only its zeros made it a candidate.
        if (text.size > limits::kLogBytes && !looksLikeText(asBytes(text.head))) {
            return reject(text, describeForeign(asBytes(text.head)));
        }
        checkLogSize(text.size);
        const SharedBytes content = text.open();
        checkLogSize(content.bytes.size());
        ConsoleLog log;
        if (text.expected() || mayHoldDump(content.bytes)) {
            log = parseConsoleLog(content.bytes, progress_);
        }
        for (std::string& fault : log.faults) {
            rejected_.emplace_back(text.origin, std::move(fault));
        }
        const bool hasReasons = isPartitionerLog(content.bytes, progress_);
        if (hasReasons) {
            found_.files.push_back({ContentKind::PartitionerLog, text.origin, content});
        }
        if (!log.dumps.empty()) {
            addDecoded(ContentKind::Dump, "dump", text.origin, log.dumps);
            addDecoded(ContentKind::DebugBuffer, "debug buffer", text.origin, log.debugBuffers);
            found_.statedTick = log.statedTick ? log.statedTick : found_.statedTick;
            found_.dumpsStatingTick += log.statedTick ? log.dumps.size() : 0;
        } else if (log.faults.empty() && !hasReasons) {
            reject(text, describeForeign(asBytes(text.head)));
        }
    }

    static void checkLogSize(std::uint64_t size) {
        if (size > limits::kLogBytes) {
            throw FormatError(
                fmt::format("the text is over the limit of {} MiB; decode its dump with base64 -d",
                            limits::kLogBytes / limits::kMiB));
        }
    }

    void addDecoded(ContentKind kind, std::string_view noun, const Origin& log,
                    std::vector<std::string>& decoded) {
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            Origin origin = log;
            origin.part = decoded.size() > 1 ? fmt::format("{} {}", noun, i + 1) : "";
            found_.files.push_back({kind, origin, SharedBytes::of(std::move(decoded[i]))});
        }
    }

    void reject(const Candidate& candidate, std::string cause) {
        if (candidate.expected()) {
            rejected_.emplace_back(candidate.origin, std::move(cause));
        }
    }

    const Progress& progress_;
    Unpacker unpacker_;
    Discovery found_;
    /// By their real path: the path by which files were first reached.
    std::map<std::filesystem::path, std::string> seen_;
    /// Of the path being added: whether it repeats a used file, and what in it cannot be used, with the
    /// cause.
    bool repeated_ = false;
    std::vector<std::pair<Origin, std::string>> rejected_;
};

}  // namespace

Discovery discoverFiles(const LoadRequest& request, const Progress& progress) {
    Finder finder(progress);
    for (const std::filesystem::path& path : request.paths) {
        finder.addPath(path);
    }
    if (request.debugBuffer) {
        finder.setDebugBuffer(*request.debugBuffer);
    }
    return finder.finish();
}

}  // namespace etscope
