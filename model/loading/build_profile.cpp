#include "model/loading/build_profile.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/base/task.h"
#include "model/base/text/escape.h"
#include "model/loading/debug_buffer.h"
#include "model/loading/eager_comparison.h"
#include "model/loading/labels/backend_notes.h"
#include "model/loading/labels/method_catalog.h"
#include "model/loading/labels/pattern_labels.h"
#include "model/loading/labels/true_shapes.h"
#include "model/loading/tables/background_store.h"
#include "model/loading/tables/event_writer.h"
#include "model/loading/tables/graph_writer.h"
#include "model/loading/tables/store_contents.h"
#include "model/loading/tables/store_program_graph.h"
#include "model/loading/tables/store_recordings.h"
#include "model/loading/tables/store_refusals.h"
#include "model/loading/weights/store_weights.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/typed_graph.h"
#include "model/store/block_tables.h"
#include "model/store/catalog_tables.h"

namespace etscope {
namespace {

void listFiles(const Bundle& bundle, const MatchedInputs& matched, Catalog& catalog) {
    const auto list = [&](FileKind kind, const auto& input, bool used) {
        catalog.files.add({kind, input.path, validUtf8(input.name), used});
    };
    catalog.inputPaths = bundle.inputPaths;
    for (const Input<Dump>& dump : bundle.dumps) {
        list(FileKind::Dump, dump, true);
    }
    if (bundle.program) {
        list(FileKind::Program, *bundle.program, matched.program != nullptr);
    }
    if (bundle.record) {
        list(FileKind::Record, *bundle.record, matched.record != nullptr);
    }
    if (bundle.debugBuffer) {
        list(FileKind::DebugBuffer, *bundle.debugBuffer, true);
    }
}

void noteTrace(const Bundle& bundle, const Trace& trace, const StoredEvents& events,
               const BackendSet& backends, Catalog& catalog) {
    std::vector<Diagnostic>& diagnostics = catalog.diagnostics;
    std::ranges::copy(events.diagnostics, std::back_inserter(diagnostics));
    for (std::size_t file = 0; file < bundle.dumps.size(); ++file) {
        if (std::ranges::any_of(trace.blockPatterns[file], [&](PatternId id) {
                return trace.patterns[id].kind == BlockKind::Run && trace.patterns[id].wholeRunsOnly;
            })) {
            diagnostics.push_back(
                {Severity::Warning,
                 "no-operator-events",
                 fmt::format("{} has only the total time of each run, and no operator events.",
                             bundle.dumps[file].name),
                 {"To see operators, record again with the event tracer's profiling level set to "
                  "kProfileAllEvents."},
                 bundle.dumps[file].path});
        }
    }
    if (const std::string sign = microcontrollerSign(catalog, backends, events.clockWrapped);
        !sign.empty() && !bundle.dumps.empty()) {
        diagnostics.push_back(
            {Severity::Warning,
             "tick-assumed",
             fmt::format("Timestamps are being read as nanoseconds, but this looks like a microcontroller "
                         "({}), where they are usually clock cycles.",
                         sign),
             {"If they are cycles, set the tick to cycles, and give the clock rate to convert them to time.",
              Action::StateTick}});
    }
}

Blocks labelled(Blocks blocks, const IdVector<PatternId, PatternLabel>& labels) {
    for (Block& block : blocks) {
        block.method = labels[block.pattern].method;
        block.match = labels[block.pattern].match;
        block.label = labels[block.pattern].label;
    }
    return blocks;
}

/// The catalog numbers the export's methods as the matcher does.
std::vector<NumberedGraph> graphsOf(const Matcher& matcher) {
    std::vector<NumberedGraph> graphs;
    for (const CandidateId id : matcher.methods().ids()) {
        if (const RecordedMethod* record = matcher.methods()[id].record()) {
            numberGraphs(MethodId(id.value()), *record, graphs);
        }
    }
    return graphs;
}

using NodeRows = std::map<MethodId, std::vector<NodeRow>>;

/// Catalogues the export's methods while `store` takes their graphs, and fills `nodes`. Gives each one's id.
IdVector<CandidateId, MethodId> addMethods(const Matcher& matcher, CatalogBuilder& builder,
                                           BackgroundStore& store, NodeRows& nodes) {
    store.add([&](Database& database, const Progress& progress) {
        for (const CandidateId id : matcher.methods().ids()) {
            if (const RecordedMethod* record = matcher.methods()[id].record()) {
                writeHandles(database, MethodId(id.value()), *record);
            }
        }
        writeValuesAndArguments(database, graphsOf(matcher), progress);
    });
    IdVector<CandidateId, MethodId> methods;
    for (const ExportedMethod& method : matcher.methods()) {
        methods.add(methods.empty() ? kUnknownMethod : addKnownMethod(builder, method));
    }
    std::vector<CataloguedGraph> graphs;
    for (const NumberedGraph& graph : graphsOf(matcher)) {
        graphs.push_back(catalogue(builder, graph));
    }
    store.add([&nodes, graphs = std::move(graphs)](Database& database, const Progress& progress) {
        nodes = writeNodes(database, graphs, progress);
    });
    return methods;
}

}  // namespace

std::unique_ptr<Profile> buildProfile(Bundle bundle, const BackendSet& backends, const Progress& progress) {
    const std::vector<EagerGapRow> eagerGaps = compareEagerResults(bundle, backends, progress);
    const Trace trace = joinDumps(bundle.dumps);
    StoredEvents stored;
    MatchedInputs matched;
    NodeRows nodes;
    BackgroundStore store(progress);
    store.add([&](Database& database, const Progress& aside) {
        stored = writeEvents(database, bundle.dumps, trace, aside);
    });
    matched = matchInputs(bundle, trace, backends, progress);
    CatalogBuilder builder(trace.keys.size());
    const IdVector<CandidateId, MethodId> methods = addMethods(*matched.matcher, builder, store, nodes);
    const IdVector<PatternId, PatternLabel> labels =
        labelPatterns(trace, matched, methods, builder, progress);
    Database database = store.finish();

    Catalog& catalog = builder.catalog();
    catalog.diagnostics = bundle.diagnostics;
    std::ranges::copy(matched.diagnostics, std::back_inserter(catalog.diagnostics));
    listFiles(bundle, matched, catalog);
    storeRefusals(database, bundle, matched, catalog, progress);
    for (const CandidateId id : methods.ids()) {
        noteCompileSpecs(matched.matcher->methods()[id], methods[id], backends, catalog);
        storeProgramGraph(database, matched.matcher->methods()[id], methods[id], backends);
    }
    noteCaveats(backends, catalog);
    noteTrace(bundle, trace, stored, backends, catalog);

    Blocks blocks = labelled(std::move(stored.blocks), labels);
    storeRecordings(database, bundle, catalog, blocks);
    writeBlocks(database, blocks);
    writeStacks(database, builder);
    storeEagerGaps(database, eagerGaps);
    WeightPlaces weights(bundle);
    auto weightFiles = storeWeights(database, bundle, matched, backends, catalog, weights, progress);
    std::ranges::move(
        storeContents(database, bundle, programWithTrueShapes(matched), weights, catalog, blocks, progress),
        std::back_inserter(catalog.diagnostics));
    database.execute("COMMIT");
    // Freeing the inputs takes long enough to be worth overlapping.
    std::future<void> writing = startTask([&] { writeCatalog(database, catalog); });
    std::map<MethodId, Graph> graphs;
    for (const CandidateId id : methods.ids()) {
        if (const RecordedMethod* record = matched.matcher->methods()[id].record()) {
            // The matcher sees the record as const, and is done with it.
            std::vector<RecordedMethod>& owned = bundle.record->content.methods;
            graphs.emplace(methods[id],
                           std::move(owned[static_cast<std::size_t>(record - owned.data())].graph));
        }
    }
    matched = {};
    bundle.record.reset();
    bundle.program.reset();
    bundle.dumps.clear();
    writing.get();
    database.execute("PRAGMA journal_mode = MEMORY");

    auto profile = std::make_unique<Profile>(std::move(database), std::move(catalog));
    for (auto& [method, graph] : graphs) {
        keepTypedGraph(*profile, method, std::move(graph));
    }
    for (auto& [method, rows] : nodes) {
        keepGraphNodes(*profile, method, std::move(rows));
    }
    profile->setTimeScale({.tick = bundle.statedTick});
    profile->setWeightFiles(std::move(weightFiles));
    if (bundle.debugBuffer) {
        attachDebugBuffer(*profile, *bundle.debugBuffer);
    }
    return profile;
}

}  // namespace etscope
