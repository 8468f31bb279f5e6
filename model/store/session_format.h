// What marks an SQLite file as a saved session, and how an older one becomes today's.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/base/bytes.h"
#include "model/store/database.h"

namespace etscope {

/// `ETSC`.
constexpr std::uint32_t kSessionApplicationId = 0x45545343;
constexpr std::size_t kSqliteHeaderBytes = 100;

// clang-format off
#define ETSCOPE_SESSION_ROW(COLUMN) \
    COLUMN(std::string, release, "etscope_version", "The release that wrote it.") \
    COLUMN(std::uint32_t, checksum, "checksum", "A CRC-32 of the other `et_` tables.") \
    COLUMN(std::optional<std::string>, method, "method", "The method that its reports are limited to.") \
    COLUMN(std::size_t, skip, "skip", "How many runs at the start of each method its reports leave out.") \
    COLUMN(std::optional<std::string>, runs, "runs", "The blocks that its reports are limited to.")
// clang-format on
struct SessionRow {
    ETSCOPE_COLUMNS(ETSCOPE_SESSION_ROW)
    static constexpr TableInfo kTable{.name = "et_session",
                                      .row = "the session itself; this table exists only in a saved file"};
};

struct SessionFormat {
    /// The first turns the `et_` tables of version 1 into those of version 2, and so on.
    std::vector<std::string> migrations;

    std::uint32_t version() const { return static_cast<std::uint32_t>(migrations.size()) + 1; }
};

SessionFormat currentSessionFormat();

/// Whether the header of a file is a session's, of any version.
bool startsLikeSession(Bytes head);

/// The version that a whole file states. Throws FormatError when it is no session, is cut short, or is newer
/// than `format`.
std::uint32_t checkSessionHeader(Bytes file, const SessionFormat& format);

/// The names of the store's tables in a database, sorted.
std::vector<std::string> storeTablesOf(const Database& database);

/// The CRC-32 of every value in them. SQLite would not notice a changed byte within a value.
std::uint32_t checksumOf(const Database& database);

}  // namespace etscope
