#include "parsers/input/storage/unpacker.h"

#include <algorithm>
#include <new>
#include <optional>
#include <system_error>

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include "parsers/input_limits.h"

namespace etscope {
namespace {

constexpr std::size_t kUnpackPieceBytes = std::size_t{256} << 10;
constexpr std::string_view kUnpackStage = "Unpacking";

class GzipReader {
public:
    explicit GzipReader(Bytes packed) : rest_(packed) {
        constexpr int kGzipWindow = 16 + MAX_WBITS;
        if (inflateInit2(&stream_, kGzipWindow) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~GzipReader() { inflateEnd(&stream_); }
    GzipReader(const GzipReader&) = delete;
    GzipReader& operator=(const GzipReader&) = delete;

    /// Fills `piece` as far as one step gets. Gives zlib's status.
    int next(std::string& piece, std::size_t count) {
        piece.resize(count);
        const Bytes input = rest_.first(std::min(rest_.size(), kUnpackPieceBytes));
        stream_.next_in = input.data();
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream_.avail_out = static_cast<uInt>(count);
        const int status = inflate(&stream_, Z_NO_FLUSH);
        rest_ = rest_.subspan(input.size() - stream_.avail_in);
        piece.resize(count - stream_.avail_out);
        // Files joined with cat, and those of parallel compressors, hold several members.
        const bool anotherMember = status == Z_STREAM_END && asText(rest_).starts_with("\x1F\x8B");
        return anotherMember ? inflateReset(&stream_) : status;
    }

    std::size_t left() const { return rest_.size(); }

private:
    z_stream stream_{};
    Bytes rest_;
};

}  // namespace

class Unpacker::Spool {
public:
    explicit Spool(std::size_t& inMemory) : inMemory_(inMemory) {}

    void append(Bytes bytes) try {
        size_ += bytes.size();
        if (!file_ && inMemory_ + content_.size() + bytes.size() <= limits::kUnpackedInMemoryBytes) {
            content_ += asText(bytes);
            return;
        }
        if (!file_) {
            file_.emplace(OpenFile::temporary());
            file_->append(asBytes(content_));
            std::string().swap(content_);
        }
        file_->append(bytes);
    } catch (const std::system_error& error) {
        throw FormatError(
            fmt::format("it cannot be unpacked into the temporary folder ({}); set TMPDIR to a folder with "
                        "enough free space, or unpack it yourself",
                        error.code().message()));
    }

    SharedBytes finish() {
        inMemory_ += content_.size();
        return file_ ? file_->map(size_) : SharedBytes::of(std::move(content_));
    }

private:
    std::size_t& inMemory_;
    std::size_t size_ = 0;
    std::string content_;
    std::optional<OpenFile> file_;
};

void Unpacker::charge(std::uint64_t packed, std::uint64_t unpacked) {
    if (unpacked > limits::kUnpackedBytes - unpacked_) {
        throw FormatError(fmt::format("it unpacks to more than the limit of {} GiB; unpack it yourself",
                                      limits::kUnpackedBytes >> 30));
    }
    const std::uint64_t packedTotal = packed_ + std::min(packed, limits::kUnpackedBytes);
    if (unpacked_ + unpacked > limits::kFreelyUnpackedBytes + limits::kInflationRatio * packedTotal) {
        throw FormatError(
            fmt::format("it unpacks to more than the limit of {} times its packed size; unpack it yourself "
                        "if you trust it",
                        limits::kInflationRatio));
    }
    packed_ = packedTotal;
    unpacked_ += unpacked;
}

SharedBytes Unpacker::unzip(const ZipArchive& archive, const ZipEntry& entry) {
    charge(entry.compressedSize, entry.size);
    Spool spool(inMemory_);
    std::uint64_t done = 0;
    archive.stream(entry, [&](Bytes piece) {
        spool.append(piece);
        done += piece.size();
        progress_.report(kUnpackStage, static_cast<double>(done) / static_cast<double>(entry.size));
    });
    return spool.finish();
}

SharedBytes Unpacker::gunzip(Bytes packed) {
    GzipReader reader(packed);
    Spool spool(inMemory_);
    std::string piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        const std::size_t before = reader.left();
        status = reader.next(piece, kUnpackPieceBytes);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw FormatError(status == Z_BUF_ERROR ? "the gzip file is truncated; copy it again"
                                                    : "the gzip file is damaged; copy it again, as binary");
        }
        charge(before - reader.left(), piece.size());
        spool.append(asBytes(piece));
        progress_.report(kUnpackStage,
                         1 - static_cast<double>(reader.left()) / static_cast<double>(packed.size()));
    }
    return spool.finish();
}

SharedBytes Unpacker::drain(Bytes head, const OpenFile& pipe) {
    Spool spool(inMemory_);
    for (std::string piece(asText(head)); !piece.empty(); piece = pipe.read(kUnpackPieceBytes)) {
        charge(piece.size(), piece.size());
        spool.append(asBytes(piece));
        progress_.stopIfCancelled();
    }
    return spool.finish();
}

std::string gunzipHead(Bytes packedHead, std::size_t count) {
    std::string head;
    std::string piece;
    GzipReader reader(packedHead);
    for (int status = Z_OK; status == Z_OK && head.size() < count; head += piece) {
        status = reader.next(piece, count - head.size());
    }
    return head;
}

}  // namespace etscope
