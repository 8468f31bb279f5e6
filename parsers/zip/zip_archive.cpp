#include "parsers/zip/zip_archive.h"

#include <algorithm>
#include <future>

#include <fmt/format.h>
#include <libdeflate.h>
#include <zip.h>

#include "model/base/error.h"
#include "model/base/task.h"
#include "parsers/input/storage/watched_file.h"

namespace etscope {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

zip_t* openArchive(Bytes bytes, zip_source_t*& source) {
    zip_error_t error;
    zip_error_init(&error);
    source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    const std::string cause = zip_error_strerror(&error);
    const bool noDirectory = zip_error_code_zip(&error) == ZIP_ER_NOZIP;
    zip_error_fini(&error);
    if (archive == nullptr) {
        zip_source_free(source);
        throw FormatError(noDirectory && ZipArchive::hasSignature(bytes)
                              ? "the file is truncated: the zip's directory is missing; copy it again"
                              : fmt::format("the zip is truncated or damaged ({}); copy it again", cause));
    }
    return archive;
}

[[noreturn]] void refuseEntry(const ZipEntry& entry, std::string_view cause) {
    throw FormatError(
        fmt::format("the zip's entry '{}' cannot be read ({}); copy or pack it again", entry.name, cause));
}

class EntryReader {
public:
    EntryReader(zip_t* archive, const ZipEntry& entry)
        : entry_(entry), file_(zip_fopen_index(archive, entry.index, 0), zip_fclose) {
        if (!file_) {
            refuseEntry(entry_, zip_strerror(archive));
        }
    }

    void fill(char* target, std::size_t count) {
        while (count > 0) {
            const std::size_t got = readSome(target, count);
            if (got == 0) {
                refuseEntry(entry_, "it is truncated");
            }
            target += got;
            count -= got;
        }
    }

    /// Reading past the last byte is also what makes libzip compare the checksum.
    void expectEnd() {
        char extra = 0;
        if (readSome(&extra, 1) != 0) {
            refuseEntry(entry_, "it unpacks to more than its stated size");
        }
    }

private:
    std::size_t readSome(char* target, std::size_t count) {
        const zip_int64_t got = zip_fread(file_.get(), target, count);
        if (got < 0) {
            refuseEntry(entry_, zip_file_strerror(file_.get()));
        }
        return static_cast<std::size_t>(got);
    }

    const ZipEntry& entry_;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
};

void refuseAbove(const ZipEntry& entry, std::uint64_t limit) {
    if (entry.size > limit) {
        throw FormatError(
            fmt::format("the zip's entry '{}' holds {} bytes, over the limit of {}; check that "
                        "this is the file you meant",
                        entry.name, entry.size, limit));
    }
}

}  // namespace

ZipArchive::ZipArchive(Bytes bytes) : bytes_(bytes), archive_(openArchive(bytes, source_), zip_discard) {
    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
    if (count > kMaxEntries) {
        throw FormatError(fmt::format(
            "the zip has {} entries, over the limit of {}; pack only the model's files", count, kMaxEntries));
    }
    for (std::uint64_t index = 0; index < count; ++index) {
        zip_stat_t stat;
        if (zip_stat_index(archive_.get(), index, 0, &stat) != 0) {
            throw FormatError(
                fmt::format("the zip is damaged ({}); copy it again", zip_strerror(archive_.get())));
        }
        entries_.push_back({stat.name, stat.size, stat.comp_size, index, stat.crc});
    }
}

bool ZipArchive::hasSignature(Bytes bytes) {
    return asText(bytes).starts_with("PK\3\4") || asText(bytes).starts_with("PK\5\6");
}

const ZipEntry* ZipArchive::find(std::string_view name) const {
    const zip_int64_t index = zip_name_locate(archive_.get(), std::string(name).c_str(), 0);
    return index < 0 ? nullptr : &entries_[static_cast<std::size_t>(index)];
}

std::string ZipArchive::read(const ZipEntry& entry, std::uint64_t limit, std::size_t padding) const {
    refuseAbove(entry, limit);
    EntryReader reader(archive_.get(), entry);
    std::string content(entry.size + padding, '\0');
    reader.fill(content.data(), entry.size);
    reader.expectEnd();
    return content;
}

std::optional<Bytes> ZipArchive::inPlace(const ZipEntry& entry, std::size_t padding) const {
    if (entry.size < kPieceBytes || entry.compressedSize != entry.size) {
        return std::nullopt;
    }
    // libzip does not say where an entry begins, but it shows where it has read to.
    constexpr std::size_t kHeadBytes = 4096;
    const std::string first = head(entry, kHeadBytes);
    const auto start = static_cast<std::size_t>(zip_source_tell(source_)) - kHeadBytes;
    const Bytes rest = bytes_.subspan(std::min(start, bytes_.size()));
    const bool found = rest.size() >= entry.size + padding && asText(rest).starts_with(first);
    return found ? std::optional(rest.first(entry.size)) : std::nullopt;
}

void ZipArchive::use(const ZipEntry& entry, std::uint64_t limit, std::size_t padding,
                     const std::function<void(Bytes)>& user) const {
    refuseAbove(entry, limit);
    const std::optional<Bytes> content = inPlace(entry, padding);
    if (!content) {
        return user(asBytes(read(entry, limit, padding)).first(entry.size));
    }
    freeze({content->data(), content->size() + padding});
    std::future<void> check = startTask([&] {
        if (libdeflate_crc32(0, content->data(), content->size()) != entry.crc) {
            refuseEntry(entry, "CRC error");
        }
    });
    try {
        user(*content);
    } catch (...) {
        check.get();
        throw;
    }
    check.get();
}

std::string ZipArchive::head(const ZipEntry& entry, std::size_t count) const {
    std::string content(std::min<std::uint64_t>(entry.size, count), '\0');
    EntryReader(archive_.get(), entry).fill(content.data(), content.size());
    return content;
}

void ZipArchive::stream(const ZipEntry& entry, const std::function<void(Bytes)>& sink) const {
    EntryReader reader(archive_.get(), entry);
    std::string piece;
    for (std::uint64_t left = entry.size; left > 0; left -= piece.size()) {
        piece.resize(std::min<std::uint64_t>(left, kPieceBytes));
        reader.fill(piece.data(), piece.size());
        sink(asBytes(piece));
    }
    reader.expectEnd();
}

}  // namespace etscope
