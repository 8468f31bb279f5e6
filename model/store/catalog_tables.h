#pragma once

#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

void writeCatalog(Database& database, const Catalog& catalog);

/// Checks every id, since a saved session is untrusted. Throws FormatError.
Catalog readCatalog(const Database& database);

}  // namespace etscope
