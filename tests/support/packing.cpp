#include "tests/support/packing.h"

#include <cstdint>
#include <memory>
#include <stdexcept>

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include "parsers/zip/zip_archive.h"

namespace etscope::test {

std::string zipped(const NamedFiles& files, Packing packing) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> target(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(target.get());
    zip_t* archive = zip_open_from_source(target.get(), ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : files) {
        zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
        const zip_int64_t index = zip_file_add(archive, name.c_str(), source, ZIP_FL_OVERWRITE);
        if (index < 0) {
            zip_source_free(source);
            zip_discard(archive);
            throw std::runtime_error("cannot zip " + name);
        }
        zip_set_file_compression(archive, index, packing == Packing::Stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                 1);
    }
    zip_stat_t stat;
    if (zip_close(archive) != 0 || files.empty() || zip_source_stat(target.get(), &stat) != 0) {
        throw std::runtime_error("cannot write the zip");
    }
    std::string zip(stat.size, '\0');
    zip_source_open(target.get());
    zip_source_read(target.get(), zip.data(), zip.size());
    zip_source_close(target.get());
    return zip;
}

NamedFiles unzipped(std::string_view zip) {
    const ZipArchive archive(asBytes(zip));
    NamedFiles files;
    for (const ZipEntry& entry : archive.entries()) {
        files.emplace_back(entry.name, archive.read(entry, entry.size));
    }
    return files;
}

std::string gzipped(std::string_view content) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, static_cast<uInt>(content.size())), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string base64(std::string_view content) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < content.size(); at += 3) {
        const Bytes group = asBytes(content.substr(at, 3));
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
            bits |= std::uint32_t{group[i]} << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

}  // namespace etscope::test
