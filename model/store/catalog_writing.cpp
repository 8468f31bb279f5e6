#include "model/store/catalog_tables.h"
#include "model/store/rows.h"
#include "model/store/tables/diagnostic_row.h"
#include "model/store/tables/time_rows.h"

namespace etscope {
namespace {

void writeOperators(Database& database, const Catalog& catalog) {
    insertAll(database, catalog.operators);
    std::vector<OperatorHandleRow> handles;
    std::vector<OperatorSharerRow> sharers;
    for (const OperatorId id : catalog.operators.ids()) {
        const OperatorInfo& op = catalog.operators[id];
        for (const DebugHandle handle : op.handles) {
            handles.push_back({id, op.method, handle});
        }
        for (const ModuleId sharer : op.sharers) {
            sharers.push_back({id, sharer});
        }
    }
    insertAll(database, handles);
    insertAll(database, sharers);
    // Without a record only blobs name handles, and an ambiguous group has no record of its own.
    database.execute(
        "INSERT OR IGNORE INTO et_handle SELECT method_id, debug_handle FROM et_operator_handle WHERE "
        "method_id NOT IN (SELECT method_id FROM et_graph)");
}

void addTensorRows(SignatureRow row, const Shape& shape, std::vector<SignatureRow>& rows) {
    if (shape.empty()) {
        rows.push_back(row);
    }
    for (const Extent& extent : shape) {
        row.dimension = row.dimension.value_or(-1) + 1;
        row.size = extent.kind == Extent::Kind::Unknown ? std::nullopt : std::optional(extent.size);
        row.dynamic = extent.kind != Extent::Kind::Exact;
        rows.push_back(row);
    }
}

void writeSignatures(Database& database, const Catalog& catalog) {
    std::vector<SignatureRow> rows;
    for (const SignatureId id : catalog.signatures.ids()) {
        for (const bool isResult : {false, true}) {
            int position = 0;
            for (const TensorType& tensor :
                 isResult ? catalog.signatures[id].outputs : catalog.signatures[id].inputs) {
                addTensorRows({id, isResult, position++, tensor.dtype}, tensor.shape, rows);
            }
        }
    }
    insertAll(database, rows);
}

}  // namespace

void writeCatalog(Database& database, const Catalog& catalog) {
    database.execute("BEGIN");
    insertAll(database, catalog.files);
    insertAll(database, catalog.methods);
    insertAll(database, catalog.modules);
    insertAll(database, catalog.sites);
    writeOperators(database, catalog);
    writeSignatures(database, catalog);
    std::vector<InstructionRow> instructions;
    for (const auto& [key, instruction] : catalog.instructions) {
        instructions.push_back({key.first, key.second, instruction});
    }
    insertAll(database, instructions);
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
    database.execute("COMMIT");
}

}  // namespace etscope
