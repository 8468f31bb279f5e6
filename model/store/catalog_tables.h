#pragma once

#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

/// All but the diagnostics, to which later steps still add.
void writeCatalog(Database& database, const Catalog& catalog);
void writeDiagnostics(Database& database, std::span<const Diagnostic> diagnostics);

/// Checks every id, since a saved session is untrusted. Throws FormatError.
Catalog readCatalog(const Database& database);

}  // namespace etscope
