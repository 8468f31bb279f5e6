#pragma once

#include <cstdint>
#include <future>
#include <memory>

#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

struct DatabaseImage {
    std::unique_ptr<unsigned char, void (*)(void*)> bytes;
    std::int64_t size = 0;
};

/// A database takes one writer, so these rows go to another, on a thread of their own. SQLite later moves
/// them over without decoding them, in a fifth of the time. The catalog's other parts may still change.
std::future<DatabaseImage> startModulesAndSites(const Catalog& catalog);
void writeCatalog(Database& database, const Catalog& catalog, std::future<DatabaseImage> modulesAndSites);

/// Checks every id, since a saved session is untrusted. Throws FormatError.
Catalog readCatalog(const Database& database);

}  // namespace etscope
