#include "tests/fuzz/targets/session_editing.h"

#include <cstring>

#include <sqlite3.h>

#include "model/exports/exports.h"
#include "model/store/profile.h"
#include "model/store/session_format.h"
#include "parsers/loader.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

Database sessionDatabase(std::string_view session) {
    Database database;
    auto* bytes = static_cast<unsigned char*>(sqlite3_malloc64(session.size()));
    std::memcpy(bytes, session.data(), session.size());
    sqlite3_deserialize(database.handle(), "main", bytes, std::ssize(session), std::ssize(session),
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    return database;
}

}  // namespace

std::string savedSession(std::string_view bundle) {
    const ScratchFolder folder;
    saveSession(*loadProfile({{fixture(bundle)}}, Progress()), {}, folder / "saved", Progress());
    return readFile(folder / "saved");
}

std::string editedSession(std::string_view session, const std::string& sql) {
    Database database = sessionDatabase(session);
    database.execute(sql.c_str());
    sqlite3_int64 size = 0;
    const unsigned char* bytes = sqlite3_serialize(database.handle(), "main", &size, SQLITE_SERIALIZE_NOCOPY);
    return std::string(asText({bytes, static_cast<std::size_t>(size)}));
}

std::string resealed(std::string_view session) {
    return editedSession(
        session, "UPDATE et_session SET checksum = " + std::to_string(checksumOf(sessionDatabase(session))));
}

}  // namespace etscope::test
