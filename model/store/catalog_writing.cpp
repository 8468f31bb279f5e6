#include "model/store/catalog_tables.h"
#include "model/store/rows.h"
#include "model/store/tables/diagnostic_row.h"
#include "model/store/tables/time_rows.h"

namespace etscope {
namespace {

void writeOperators(Database& database, const Catalog& catalog) {
    insertNumbered(database, catalog.operators);
    Inserter<OperatorHandleRow> handles(database);
    Inserter<OperatorSharerRow> sharers(database);
    for (const OperatorId id : catalog.operators.ids()) {
        const OperatorInfo& op = catalog.operators[id];
        for (const DebugHandle handle : op.handles) {
            handles.add({id, op.method, handle});
        }
        for (const ModuleId sharer : op.sharers) {
            sharers.add({id, sharer});
        }
    }
    // A blob may name handles that no graph has, as when there is no record.
    database.execute(
        "INSERT OR IGNORE INTO et_handle SELECT method_id, debug_handle FROM et_operator_handle");
}

}  // namespace

void writeCatalog(Database& database, const Catalog& catalog) {
    insertNumbered(database, catalog.files);
    insertNumbered(database, catalog.methods);
    insertNumbered(database, catalog.modules);
    insertNumbered(database, catalog.sites);
    writeOperators(database, catalog);
    Inserter<InstructionRow> instructions(database);
    for (const auto& [key, instruction] : catalog.instructions) {
        instructions.add({key.first, key.second, instruction});
    }
    Inserter<SiteSequenceRow> sequences(database);
    for (const auto& [key, sites] : catalog.sequences) {
        sequences.add(
            {key.first, key.second,
             Bytes(reinterpret_cast<const std::uint8_t*>(sites.data()), sites.size() * sizeof(SiteId))});
    }
    Inserter<BackendRow> backends(database);
    for (const auto& [backend, caveat] : catalog.caveats) {
        backends.add({backend, caveat});
    }
    Inserter<DiagnosticRow> diagnostics(database);
    for (const Diagnostic& diagnostic : catalog.diagnostics) {
        diagnostics.add(DiagnosticRow::of(diagnostic));
    }
}

}  // namespace etscope
