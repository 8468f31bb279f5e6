#include "model/loading/tables/store_recordings.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/store/rows.h"
#include "model/store/tables/recording_rows.h"

namespace etscope {
namespace {

/// Each size is a group, since one mean over all of them would describe none.
std::string labelOfSeries(const RunSeries& series, const Recording& recording) {
    const auto isOtherSize = [&](const RunSeries& other) {
        return other.method == series.method && other.inputs.size != series.inputs.size;
    };
    const bool hasOtherSizes = std::ranges::any_of(recording.dumps, [&](const DescribedDump& dump) {
        return std::ranges::any_of(dump.series, isOtherSize);
    });
    return series.inputs.size && hasOtherSizes ? fmt::format("{}:size={}", series.method, *series.inputs.size)
                                               : series.method;
}

void nameRecordedRun(Block& block, const RunSeries& series, const std::string& label,
                     const Catalog& catalog) {
    const std::optional<MethodId> known = catalog.knownMethod(series.method);
    if (known && catalog.sequences.contains({block.pattern, *known})) {
        block.method = *known;
    } else if (known || block.method != kUnknownMethod) {
        // The open program or record contradicts the description, and its sites describe the events.
        return;
    }
    block.match = Match::Exact;
    block.label = label;
}

/// False, with nothing changed, unless the dump has as many runs as are described.
bool describeDumpsBlocks(Database& database, const Recording& recording, const DescribedDump& dump,
                         FileId file, const Catalog& catalog, Blocks& blocks) {
    std::vector<BlockId> runs;
    for (const Block& block : blocks) {
        if (block.file == file && block.kind == BlockKind::Run) {
            runs.push_back(block.id);
        }
    }
    if (std::ssize(runs) != dump.runCount()) {
        return false;
    }
    Inserter<RecordingRow>(database).add({file, recording.setup});
    Inserter<RecordedRunRow> rows(database);
    auto next = runs.begin();
    for (const RunSeries& series : dump.series) {
        // A method is loaded just before its first run.
        if (next->value() > 0) {
            if (Block& before = blocks[BlockId(next->value() - 1)];
                before.file == file && before.kind == BlockKind::Load) {
                before.match = Match::Exact;
                before.label = series.method;
            }
        }
        const std::string label = labelOfSeries(series, recording);
        for (std::int64_t run = 0; run < series.warmUps + series.runs; ++run) {
            Block& block = blocks[*next++];
            nameRecordedRun(block, series, label, catalog);
            block.kind = run < series.warmUps ? BlockKind::WarmUp : BlockKind::Run;
            if (series.inputs.values == InputValues::TestCase) {
                block.bundledInput = 0;
            }
            rows.add({block.id, series.method, series.inputs});
        }
    }
    return true;
}

}  // namespace

void storeRecordings(Database& database, const Bundle& bundle, Catalog& catalog, Blocks& blocks) {
    if (bundle.recordings.empty()) {
        return;
    }
    std::multimap<std::string, FileId> undescribed;
    for (std::size_t file = 0; file < bundle.dumps.size(); ++file) {
        undescribed.emplace(fingerprintOf(bundle.dumps[file].content), FileId(file));
    }
    for (const Input<Recording>& recording : bundle.recordings) {
        bool used = false;
        for (const DescribedDump& dump : recording.content.dumps) {
            const auto file = undescribed.find(dump.fingerprint);
            if (file != undescribed.end() &&
                describeDumpsBlocks(database, recording.content, dump, file->second, catalog, blocks)) {
                undescribed.erase(file);
                used = true;
            }
        }
        catalog.files.add({FileKind::Description, recording.path, validUtf8(recording.name), used});
        if (!used && !bundle.dumps.empty()) {
            Diagnostic& unused = catalog.diagnostics.emplace_back();
            unused.code = "description-unused";
            unused.file = recording.path;
            unused.cause = fmt::format(
                "{} was ignored, since it describes none of the open ETDumps. Their device and inputs are "
                "therefore unknown, and any warm-up runs count in the statistics.",
                recording.name);
            unused.remedy = {"Record again, or remove that file."};
        }
    }
}

std::set<BlockId> runsOfNoTestCase(const Database& database) {
    std::set<BlockId> runs;
    std::set<std::string> seen;
    for (const RecordedRunRow& row : selectRows<RecordedRunRow>(
             database, "WHERE block IN (SELECT block FROM et_block WHERE kind = 'run') ORDER BY block")) {
        const bool isFirst = seen.insert(row.method).second;
        if (row.inputs.values == InputValues::MadeUp ||
            (row.inputs.values == InputValues::Files && !isFirst)) {
            runs.insert(row.block);
        }
    }
    return runs;
}

}  // namespace etscope
