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
