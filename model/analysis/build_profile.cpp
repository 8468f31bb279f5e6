#include "model/analysis/build_profile.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/analysis/block_writer.h"
#include "model/analysis/graph_writer.h"
#include "model/contents/store_contents.h"
#include "model/contents/tensors/debug_buffer.h"
#include "model/store/catalog_tables.h"
#include "model/store/schema.h"
#include "model/text/escape.h"

namespace etscope {
namespace {

void listFiles(const Bundle& bundle, const TrustedExport& trusted, Catalog& catalog) {
    const auto list = [&](FileKind kind, const auto& input, bool used) {
        catalog.files.add({kind, input.path, validUtf8(input.name), used});
    };
    for (const Input<Dump>& dump : bundle.dumps) {
        list(FileKind::Dump, dump, true);
    }
    if (bundle.program) {
        list(FileKind::Program, *bundle.program, trusted.program != nullptr);
    }
    if (bundle.record) {
        list(FileKind::Record, *bundle.record, trusted.record != nullptr);
    }
    if (bundle.debugBuffer) {
        list(FileKind::DebugBuffer, *bundle.debugBuffer, true);
    }
}

void listCaveats(const BackendSet& backends, Catalog& catalog) {
    for (const OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::Delegate || op.kind == OperatorKind::DelegateOp) {
            catalog.caveats.try_emplace(op.backend, backends.serving(op.backend).caveat());
        }
    }
}

/// Why the device seems to be a microcontroller, whose ticks are seldom nanoseconds. Empty if it does not.
std::string microcontrollerSign(const Catalog& catalog, const BackendSet& backends, bool wrapped) {
    for (const OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::Delegate && backends.serving(op.backend).suggestsMicrocontroller()) {
            return "it calls " + op.backend;
        }
        if (op.op.starts_with("cortex_m::") || op.op.starts_with("cadence::")) {
            return "it runs " + op.op;
        }
    }
    return wrapped ? "its 32-bit counter wrapped" : "";
}

void noteTrace(const Bundle& bundle, const Trace& trace, const ClockFindings& clock,
               const BackendSet& backends, Catalog& catalog) {
    std::vector<Diagnostic>& diagnostics = catalog.diagnostics;
    std::ranges::copy(clock.diagnostics, std::back_inserter(diagnostics));
    for (std::size_t file = 0; file < bundle.dumps.size(); ++file) {
        if (std::ranges::any_of(trace.blockPatterns[file], [&](PatternId id) {
                return trace.patterns[id].kind == BlockKind::Run && trace.patterns[id].wholeRunsOnly;
            })) {
            diagnostics.push_back({Severity::Warning, "no-operator-events",
                                   fmt::format("{} times whole runs only. To see operators, record with the "
                                               "tracer's profiling level at kProfileAllEvents.",
                                               bundle.dumps[file].name)});
        }
    }
    if (const std::string sign = microcontrollerSign(catalog, backends, clock.wrapped);
        !sign.empty() && !bundle.dumps.empty()) {
        diagnostics.push_back({Severity::Warning, "tick-assumed",
                               fmt::format("Ticks are taken as nanoseconds, but this looks like a "
                                           "microcontroller ({}), where they are usually cycles. State the "
                                           "tick: --tick cycles, with --clock-hz for time.",
                                           sign)});
    }
}

}  // namespace

std::unique_ptr<Profile> buildProfile(const Bundle& bundle, const BackendSet& backends,
                                      const Progress& progress) {
    const Trace trace = joinDumps(bundle.dumps);
    const TrustedExport trusted = trustExport(bundle, trace, backends, progress);
    CatalogBuilder builder;
    const PatternLabels labels = labelPatterns(trace, trusted, builder, progress);

    Catalog& catalog = builder.catalog();
    catalog.diagnostics = bundle.diagnostics;
    std::ranges::copy(trusted.diagnostics, std::back_inserter(catalog.diagnostics));
    listFiles(bundle, trusted, catalog);
    listCaveats(backends, catalog);

    Database database;
    database.execute("BEGIN");
    createSchema(database);
    for (const ExportId id : labels.methods.ids()) {
        progress.stopIfCancelled();
        if (const RecordedMethod* record = trusted.matcher->methods()[id].record()) {
            writeGraph(database, builder, labels.methods[id], *record);
        }
    }
    writeStacks(database, builder);
    noteTrace(bundle, trace, writeBlocks(database, bundle.dumps, trace, labels, progress), backends, catalog);
    writeCatalog(database, catalog);
    storeContents(database, bundle, progress);
    database.execute("COMMIT");

    auto profile = std::make_unique<Profile>(std::move(database));
    profile->setTimeScale({.tick = bundle.statedTick});
    if (bundle.debugBuffer) {
        attachDebugBuffer(*profile, *bundle.debugBuffer);
    }
    return profile;
}

}  // namespace etscope
