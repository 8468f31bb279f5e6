#include "model/store/session_format.h"

#include <fmt/format.h>
#include <sqlite3.h>
#include <zlib.h>

#include "model/base/error.h"
#include "model/store/migrations.h"

namespace etscope {
namespace {

// Positions in an SQLite file's header.
constexpr std::size_t kPageSizeAt = 16;
constexpr std::size_t kPageCountAt = 28;
constexpr std::size_t kUserVersionAt = 60;
constexpr std::size_t kApplicationIdAt = 68;

std::uint32_t bigEndianAt(Bytes file, std::size_t position, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (const std::uint8_t byte : file.subspan(position, size)) {
        value = value << 8U | byte;
    }
    return value;
}

class Checksum {
public:
    void add(const Statement& row, int column) {
        const int type = sqlite3_column_type(row.handle(), column);
        addRaw(type);
        if (type == SQLITE_INTEGER) {
            addRaw(row.get<std::int64_t>(column));
        } else if (type == SQLITE_FLOAT) {
            // SQLite stores a whole REAL as an integer, so a zero may lose its sign.
            addRaw(row.get<double>(column) + 0.0);
        } else if (const auto bytes = row.get<Bytes>(column); !bytes.empty()) {
            addRaw(std::uint64_t{bytes.size()});
            crc_ = crc32_z(crc_, bytes.data(), bytes.size());
        }
    }

    std::uint32_t value() const { return static_cast<std::uint32_t>(crc_); }

private:
    void addRaw(auto number) { crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(&number), sizeof number); }

    uLong crc_ = 0;
};

}  // namespace

SessionFormat currentSessionFormat() {
    return {sessionMigrations()};
}

bool startsLikeSession(Bytes head) {
    return head.size() >= kSqliteHeaderBytes && asText(head).starts_with("SQLite format 3") &&
           bigEndianAt(head, kApplicationIdAt) == kSessionApplicationId;
}

std::uint32_t checkSessionHeader(Bytes file, const SessionFormat& format) {
    constexpr const char* kTruncated = "the session is truncated; copy it again";
    if (file.size() < kSqliteHeaderBytes) {
        throw FormatError(kTruncated);
    }
    const std::uint32_t version = bigEndianAt(file, kUserVersionAt);
    if (!startsLikeSession(file) || version == 0) {
        throw FormatError(
            "it is an SQLite database, but not an etscope session; open a file that etscope saved");
    }
    if (version > format.version()) {
        throw FormatError(fmt::format(
            "the session has format version {}, newer than the {} that this etscope reads; update etscope",
            version, format.version()));
    }
    const std::uint32_t pageSize = bigEndianAt(file, kPageSizeAt, 2);
    if (file.size() < std::uint64_t{pageSize == 1 ? 65536 : pageSize} * bigEndianAt(file, kPageCountAt)) {
        throw FormatError(kTruncated);
    }
    return version;
}

std::vector<std::string> storeTablesOf(const Database& database) {
    std::vector<std::string> names;
    for (Statement row = database.query("SELECT name FROM sqlite_master WHERE type = 'table'"
                                        " AND name GLOB 'et_*' AND name != 'et_session' ORDER BY name");
         row.next();) {
        names.push_back(row.get<std::string>(0));
    }
    return names;
}

std::uint32_t checksumOf(const Database& database) {
    Checksum checksum;
    for (const std::string& table : storeTablesOf(database)) {
        Statement row = database.query(fmt::format("SELECT * FROM {} NOT INDEXED", sqlIdentifier(table)));
        while (row.next()) {
            for (int column = 0; column < sqlite3_column_count(row.handle()); ++column) {
                checksum.add(row, column);
            }
        }
    }
    return checksum.value();
}

}  // namespace etscope
