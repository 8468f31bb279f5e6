#include "model/base/text/escape.h"
#include "model/store/catalog_tables.h"

namespace etscope {
namespace {

void writeModulesAndInstructions(Database& database, const Catalog& catalog) {
    Statement addModule = database.prepare("INSERT INTO et_module VALUES(?, ?, ?, ?, ?)");
    for (const ModuleId id : catalog.modules.ids()) {
        const ModuleInfo& module = catalog.modules[id];
        addModule.run(id, module.method, module.parent, module.path, module.className);
    }
    Statement addInstruction = database.prepare("INSERT INTO et_instruction VALUES(?, ?, ?, ?, ?)");
    for (const auto& [key, instruction] : catalog.instructions) {
        addInstruction.run(key.first, key.second, instruction.op, instruction.nodes, instruction.blobBytes);
    }
}

void writeOperators(Database& database, const Catalog& catalog) {
    Statement addOperator =
        database.prepare("INSERT INTO et_operator VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement link = database.prepare("INSERT INTO et_operator_handle VALUES(?, ?, ?)");
    Statement addSharer = database.prepare("INSERT INTO et_operator_sharer VALUES(?, ?)");
    for (const OperatorId id : catalog.operators.ids()) {
        const OperatorInfo& op = catalog.operators[id];
        addOperator.run(id, op.method, op.kind, op.instruction, op.delegateId, op.op, op.backend, op.module,
                        op.attribution, op.shapes, op.inputs, op.outputs, op.source, op.stack, op.inserted,
                        op.estimated, op.note);
        for (const DebugHandle handle : op.handles) {
            link.run(id, op.method, handle);
        }
        for (const ModuleId sharer : op.sharers) {
            addSharer.run(id, sharer);
        }
    }
    // A blob may name handles that no graph has, as when there is no record.
    database.execute(
        "INSERT OR IGNORE INTO et_handle SELECT method_id, debug_handle FROM et_operator_handle");
}

void writeSites(Database& database, const Catalog& catalog) {
    Statement addSite =
        database.prepare("INSERT INTO et_site VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const SiteId id : catalog.sites.ids()) {
        const SiteInfo& site = catalog.sites[id];
        addSite.run(id, site.method, site.event, site.instruction, site.delegateId, site.role, site.placement,
                    site.label, site.backend, site.op, site.module, site.phaseKind, site.counterUnit,
                    site.perOperator);
    }
    Statement addSequence = database.prepare("INSERT INTO et_plan VALUES(?, ?, ?)");
    for (const auto& [key, sequence] : catalog.sequences) {
        addSequence.run(
            key.first, key.second,
            Bytes(reinterpret_cast<const std::uint8_t*>(sequence.data()), sequence.size() * sizeof(SiteId)));
    }
}

}  // namespace

void writeFilesAndMethods(Database& database, const Catalog& catalog) {
    Statement addFile = database.prepare("INSERT INTO et_file VALUES(?, ?, ?, ?, ?)");
    for (const FileId id : catalog.files.ids()) {
        const FileInfo& file = catalog.files[id];
        addFile.run(id, file.kind, file.path, file.name, file.used);
    }
    Statement addBackend = database.prepare("INSERT INTO et_backend VALUES(?, ?)");
    for (const auto& [backend, caveat] : catalog.caveats) {
        addBackend.run(backend, caveat);
    }
    Statement addMethod = database.prepare("INSERT INTO et_method VALUES(?, ?, ?, ?, ?, ?)");
    for (const MethodId id : catalog.methods.ids()) {
        const MethodInfo& method = catalog.methods[id];
        addMethod.run(id, method.name, method.kind, method.instructionCount, method.dynamic, method.root);
    }
}

void writeLabels(Database& database, const Catalog& catalog) try {
    database.execute("BEGIN");
    writeModulesAndInstructions(database, catalog);
    writeOperators(database, catalog);
    writeSites(database, catalog);
    database.execute("COMMIT");
} catch (...) {
    database.rollBack();
    throw;
}

void writeDiagnostics(Database& database, std::span<const Diagnostic> diagnostics) {
    Statement add = database.prepare("INSERT INTO et_diagnostic VALUES(?, ?, ?)");
    for (const Diagnostic& diagnostic : diagnostics) {
        add.run(diagnostic.severity, diagnostic.code, validUtf8(diagnostic.message));
    }
}

}  // namespace etscope
