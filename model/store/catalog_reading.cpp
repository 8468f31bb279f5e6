#include <algorithm>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/store/catalog_tables.h"
#include "model/store/rows.h"
#include "model/store/tables/diagnostic_row.h"
#include "model/store/tables/time_rows.h"

namespace etscope {
namespace {

void requireOf(std::string_view table, bool holds) {
    if (!holds) {
        throw FormatError(fmt::format("its table {} contradicts the other tables", table));
    }
}

/// `isSound(item, id)` may rely on the rows before.
template <typename Key, typename Item>
void readNumbered(const Database& database, IdVector<Key, Item>& items, const auto& isSound) {
    for (Statement row = selectFrom<Item>(database, "ORDER BY 1"); row.next();) {
        Key id;
        Item item;
        row.read(id, item);
        requireOf(Item::kTable.name, id == items.nextId() && isSound(item, id));
        items.add(std::move(item));
    }
}

template <typename Key, typename Item>
bool belongsTo(MethodId method, const IdVector<Key, Item>& items, Key id) {
    return items.contains(id) && items[id].method == method;
}

void readSources(const Database& database, Catalog& catalog) {
    readNumbered(database, catalog.files, [](const FileInfo& /*file*/, FileId /*id*/) { return true; });
    for (const DiagnosticRow& row : selectRows<DiagnosticRow>(database, "ORDER BY rowid")) {
        catalog.diagnostics.push_back(row.diagnostic());
    }
    for (const BackendRow& row : selectRows<BackendRow>(database)) {
        catalog.caveats[row.backend] = row.caveat;
    }
}

void readMethods(const Database& database, Catalog& catalog) {
    readNumbered(database, catalog.methods,
                 [](const MethodInfo& /*method*/, MethodId /*id*/) { return true; });
    readNumbered(database, catalog.modules, [&](const ModuleInfo& module, ModuleId id) {
        return catalog.methods.contains(module.method) &&
               (module.parent ? belongsTo(module.method, catalog.modules, *module.parent)
                              : catalog.methods[module.method].root == id);
    });
    requireOf("et_method", catalog.methods.contains(kUnknownMethod));
    for (const MethodId id : catalog.methods.ids()) {
        requireOf("et_method", belongsTo(id, catalog.modules, catalog.methods[id].root));
    }
}

void readSignatures(const Database& database, Catalog& catalog) {
    for (const auto& row :
         selectRows<SignatureRow>(database, "ORDER BY signature_id, is_result, position, dimension")) {
        if (row.signature == catalog.signatures.nextId()) {
            catalog.signatures.add({});
        }
        requireOf("et_signature", catalog.signatures.contains(row.signature) && row.size.value_or(0) >= 0);
        OperatorTensors& signature = catalog.signatures[row.signature];
        std::vector<TensorType>& tensors = row.isResult ? signature.outputs : signature.inputs;
        if (row.position == std::ssize(tensors)) {
            tensors.push_back({row.dtype});
        }
        requireOf("et_signature", row.position >= 0 && row.position == std::ssize(tensors) - 1);
        if (row.dimension) {
            const Extent::Kind kind = row.dynamic ? Extent::Kind::AtMost : Extent::Kind::Exact;
            tensors.back().shape.push_back({row.size.value_or(0), row.size ? kind : Extent::Kind::Unknown});
        }
    }
}

void readOperators(const Database& database, Catalog& catalog) {
    auto& operators = catalog.operators;
    readNumbered(database, operators, [&](const OperatorInfo& op, OperatorId /*id*/) {
        return belongsTo(op.method, catalog.modules, op.module) &&
               (!op.signature || catalog.signatures.contains(*op.signature)) &&
               op.instruction.has_value() == (op.kind != OperatorKind::Overhead);
    });
    for (const auto& row : selectRows<OperatorHandleRow>(database, "ORDER BY operator_id, debug_handle")) {
        requireOf("et_operator_handle", operators.contains(row.op));
        operators[row.op].handles.push_back(row.handle);
    }
    for (const auto& row : selectRows<OperatorSharerRow>(database, "ORDER BY rowid")) {
        requireOf("et_operator_sharer", operators.contains(row.op) &&
                                            belongsTo(operators[row.op].method, catalog.modules, row.module));
        operators[row.op].sharers.push_back(row.module);
    }
    for (const InstructionRow& row : selectRows<InstructionRow>(database)) {
        requireOf("et_instruction", belongsTo(row.method, operators, row.info.op));
        catalog.instructions[{row.method, row.id}] = row.info;
    }
}

bool isCharged(SiteRole role) {
    return role == SiteRole::Run || role == SiteRole::Dispatch || role == SiteRole::Kernel ||
           role == SiteRole::DelegateCall || role == SiteRole::DelegateOp;
}

void readSites(const Database& database, Catalog& catalog) {
    readNumbered(database, catalog.sites, [&](const SiteInfo& site, SiteId /*id*/) {
        const bool isInner = site.role == SiteRole::Phase || site.role == SiteRole::Counter;
        return catalog.methods.contains(site.method) && (site.instruction || !isInner) &&
               (site.op ? belongsTo(site.method, catalog.operators, *site.op) : !isCharged(site.role)) &&
               (!site.module || belongsTo(site.method, catalog.modules, *site.module));
    });
    for (Statement query = selectFrom<SiteSequenceRow>(database); query.next();) {
        SiteSequenceRow row;
        query.read(row);
        SiteSequence sequence(row.sites.size() / sizeof(SiteId));
        std::ranges::copy(row.sites.first(sequence.size() * sizeof(SiteId)),
                          reinterpret_cast<std::uint8_t*>(sequence.data()));
        requireOf("et_plan",
                  catalog.methods.contains(row.method) && std::ranges::all_of(sequence, [&](SiteId site) {
                      return belongsTo(row.method, catalog.sites, site);
                  }));
        catalog.sequences[{row.pattern, row.method}] = std::move(sequence);
    }
}

}  // namespace

Catalog readCatalog(const Database& database) {
    Catalog catalog;
    readSources(database, catalog);
    readMethods(database, catalog);
    readSignatures(database, catalog);
    readOperators(database, catalog);
    readSites(database, catalog);
    return catalog;
}

}  // namespace etscope
