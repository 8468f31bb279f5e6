#include "model/loading/session/open_session.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/format.h>
#include <sqlite3.h>

#include "model/loading/session/soundness.h"
#include "model/store/catalog_tables.h"
#include "model/store/schema.h"
#include "model/store/table_copy.h"

namespace etscope {
namespace {

/// A connection that reads a copy of the file, runs nothing that the file defines, and gives up after more
/// steps than a sound file of its size needs.
class SessionFile {
public:
    explicit SessionFile(Bytes file)
        : callbacksLeft_(kOpcodesPerByte * std::ssize(file) / kOpcodesPerCallback + 1000) {
        sqlite3* connection = database_.handle();
        for (const int feature :
             {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
            sqlite3_db_config(connection, feature, 0, nullptr);
        }
        sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_drop_modules(connection, nullptr);
        const auto size = static_cast<sqlite3_int64>(file.size());
        sqlite3_limit(
            connection, SQLITE_LIMIT_LENGTH,
            static_cast<int>(std::min<sqlite3_int64>(size + 1000, std::numeric_limits<int>::max())));

        auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(file.size()));
        if (copy == nullptr) {
            throw std::bad_alloc();
        }
        std::memcpy(copy, file.data(), file.size());
        // Another tool may have switched the file to a write-ahead log, which memory cannot have.
        constexpr std::size_t kJournalKindAt = 18;
        copy[kJournalKindAt] = copy[kJournalKindAt + 1] = 1;
        if (sqlite3_deserialize(connection, "main", copy, size, size,
                                SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY) != SQLITE_OK) {
            throw FormatError(sqlite3_errmsg(connection));
        }
        sqlite3_progress_handler(
            connection, kOpcodesPerCallback,
            [](void* left) { return static_cast<int>(--*static_cast<std::int64_t*>(left) < 0); },
            &callbacksLeft_);
        database_.execute("PRAGMA cell_size_check = ON");
        requirePlainTables(database_);
    }
    SessionFile(const SessionFile&) = delete;
    SessionFile& operator=(const SessionFile&) = delete;

    const Database& database() const { return database_; }

    void requireChecksumOf(const Database& copy) const {
        Statement row = database_.query("SELECT checksum FROM et_session");
        if (!row.next() || row.get<std::int64_t>(0) != checksumOf(copy)) {
            throw FormatError("its et_ tables changed after it was saved");
        }
    }

private:
    static constexpr int kOpcodesPerCallback = 1000;
    static constexpr std::int64_t kOpcodesPerByte = 16;

    std::int64_t callbacksLeft_;
    Database database_;
};

Database storeOf(Bytes bytes, std::uint32_t version, const SessionFormat& format, const Progress& progress) {
    const SessionFile file(bytes);
    Database store;
    createSchema(store);
    if (version == format.version()) {
        copyStoreTables(file.database(), store, bytes.size(), progress);
        file.requireChecksumOf(store);
        return store;
    }
    Database old = tablesLike(file.database());
    copyStoreTables(file.database(), old, bytes.size(), progress);
    file.requireChecksumOf(old);
    for (const std::string& migration : std::span(format.migrations).subspan(version - 1)) {
        old.execute(migration.c_str());
    }
    copyStoreTables(old, store, std::numeric_limits<std::uint64_t>::max(), progress);
    return store;
}

}  // namespace

std::unique_ptr<Profile> openSession(const SessionSource& source, const Progress& progress,
                                     const SessionFormat& format) {
    const std::uint32_t version = checkSessionHeader(source.bytes, format);
    progress.report("Reading the session", 0);
    try {
        Database store = storeOf(source.bytes, version, format, progress);
        store.prepare("UPDATE et_file SET path = iif(kind = ?1 AND ?2 != '', ?2, ?3)")
            .run(FileKind::DebugBuffer, source.debugBufferPath, source.path);
        Catalog catalog = readCatalog(store);
        catalog.inputPaths = {source.path, source.debugBufferPath};
        auto profile = std::make_unique<Profile>(std::move(store), std::move(catalog));
        requireSoundProfile(*profile, progress);
        return profile;
    } catch (const Error& error) {
        throw FormatError(fmt::format(
            "the session is damaged ({}); copy it again, or open the original files and save it again",
            error.what()));
    }
}

}  // namespace etscope
