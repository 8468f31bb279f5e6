#pragma once

#include "model/store/catalog.h"
#include "model/store/database.h"

namespace etscope {

// These three together write a catalog.
void writeFilesAndMethods(Database& database, const Catalog& catalog);
/// Modules, instructions, operators, sites and site sequences: nearly all of its rows. Writes all or nothing.
void writeLabels(Database& database, const Catalog& catalog);
void writeDiagnostics(Database& database, std::span<const Diagnostic> diagnostics);

/// Checks every id, since a saved session is untrusted. Throws FormatError.
Catalog readCatalog(const Database& database);

}  // namespace etscope
