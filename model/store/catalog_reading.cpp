#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/store/catalog_tables.h"

namespace etscope {
namespace {

void requireOf(std::string_view table, bool holds) {
    if (!holds) {
        throw FormatError(fmt::format("its table {} contradicts the others", table));
    }
}

/// Reads a table whose first column counts from 0. `read` fills an item from a row and says if it is valid.
template <typename Key, typename Item, typename Read>
void readNumbered(const Database& database, std::string_view table, IdVector<Key, Item>& items, Read read) {
    for (Statement row = database.query(fmt::format("SELECT * FROM {} ORDER BY 1", table)); row.next();) {
        Key id;
        Item item;
        requireOf(table, read(row, id, item) && id == items.nextId());
        items.add(std::move(item));
    }
}

template <typename Key, typename Item>
bool belongsTo(MethodId method, const IdVector<Key, Item>& items, Key id) {
    return items.contains(id) && items[id].method == method;
}

void readSources(const Database& database, Catalog& catalog) {
    readNumbered(database, "et_file", catalog.files, [](const Statement& row, FileId& id, FileInfo& file) {
        row.read(id, file.kind, file.path, file.name, file.used);
        return true;
    });
    for (Statement row = database.query("SELECT * FROM et_diagnostic ORDER BY rowid"); row.next();) {
        Diagnostic& diagnostic = catalog.diagnostics.emplace_back();
        row.read(diagnostic.severity, diagnostic.code, diagnostic.message);
    }
    for (Statement row = database.query("SELECT * FROM et_backend"); row.next();) {
        catalog.caveats[row.get<std::string>(0)] = row.get<std::string>(1);
    }
}

void readMethods(const Database& database, Catalog& catalog) {
    readNumbered(
        database, "et_method", catalog.methods, [](const Statement& row, MethodId& id, MethodInfo& method) {
            row.read(id, method.name, method.kind, method.instructionCount, method.dynamic, method.root);
            return true;
        });
    readNumbered(database, "et_module", catalog.modules,
                 [&](const Statement& row, ModuleId& id, ModuleInfo& module) {
                     row.read(id, module.method, module.parent, module.path, module.className);
                     return catalog.methods.contains(module.method) &&
                            (module.parent ? belongsTo(module.method, catalog.modules, *module.parent)
                                           : catalog.methods[module.method].root == id);
                 });
    requireOf("et_method", catalog.methods.contains(kUnknownMethod));
    for (const MethodId id : catalog.methods.ids()) {
        requireOf("et_method", belongsTo(id, catalog.modules, catalog.methods[id].root));
    }
}

void readOperators(const Database& database, Catalog& catalog) {
    auto& operators = catalog.operators;
    readNumbered(database, "et_operator", operators,
                 [&](const Statement& row, OperatorId& id, OperatorInfo& op) {
                     row.read(id, op.method, op.kind, op.instruction, op.delegateId, op.op, op.backend,
                              op.module, op.attribution, op.shapes, op.inputs, op.outputs, op.source,
                              op.stack, op.inserted, op.estimated, op.note);
                     return belongsTo(op.method, catalog.modules, op.module) &&
                            op.instruction.has_value() == (op.kind != OperatorKind::Overhead);
                 });
    for (Statement row =
             database.query("SELECT operator_id, debug_handle FROM et_operator_handle ORDER BY 1, 2");
         row.next();) {
        const auto id = row.get<OperatorId>(0);
        requireOf("et_operator_handle", operators.contains(id));
        operators[id].handles.push_back(row.get<DebugHandle>(1));
    }
    for (Statement row = database.query("SELECT * FROM et_operator_sharer ORDER BY rowid"); row.next();) {
        OperatorId id;
        ModuleId sharer;
        row.read(id, sharer);
        requireOf("et_operator_sharer",
                  operators.contains(id) && belongsTo(operators[id].method, catalog.modules, sharer));
        operators[id].sharers.push_back(sharer);
    }
    for (Statement row = database.query("SELECT * FROM et_instruction"); row.next();) {
        MethodId method;
        InstructionId id;
        InstructionInfo instruction;
        row.read(method, id, instruction.op, instruction.nodes, instruction.blobBytes);
        requireOf("et_instruction", belongsTo(method, operators, instruction.op));
        catalog.instructions[{method, id}] = instruction;
    }
}

bool isCharged(SiteRole role) {
    return role == SiteRole::Run || role == SiteRole::Dispatch || role == SiteRole::Kernel ||
           role == SiteRole::DelegateCall || role == SiteRole::DelegateOp;
}

void readSites(const Database& database, Catalog& catalog) {
    readNumbered(database, "et_site", catalog.sites, [&](const Statement& row, SiteId& id, SiteInfo& site) {
        row.read(id, site.method, site.event, site.instruction, site.delegateId, site.role, site.placement,
                 site.label, site.backend, site.op, site.module, site.phaseKind, site.counterUnit,
                 site.perOperator);
        const bool isInner = site.role == SiteRole::Phase || site.role == SiteRole::Counter;
        return catalog.methods.contains(site.method) && (site.instruction || !isInner) &&
               (site.op ? belongsTo(site.method, catalog.operators, *site.op) : !isCharged(site.role)) &&
               (!site.module || belongsTo(site.method, catalog.modules, *site.module));
    });
    for (Statement row = database.query("SELECT * FROM et_plan"); row.next();) {
        PatternId pattern;
        MethodId method;
        Bytes sites;
        row.read(pattern, method, sites);
        SiteSequence sequence(sites.size() / sizeof(SiteId));
        std::ranges::copy(sites.first(sequence.size() * sizeof(SiteId)),
                          reinterpret_cast<std::uint8_t*>(sequence.data()));
        requireOf("et_plan",
                  catalog.methods.contains(method) && std::ranges::all_of(sequence, [&](SiteId site) {
                      return belongsTo(method, catalog.sites, site);
                  }));
        catalog.sequences[{pattern, method}] = std::move(sequence);
    }
}

}  // namespace

Catalog readCatalog(const Database& database) {
    Catalog catalog;
    readSources(database, catalog);
    readMethods(database, catalog);
    readOperators(database, catalog);
    readSites(database, catalog);
    return catalog;
}

}  // namespace etscope
