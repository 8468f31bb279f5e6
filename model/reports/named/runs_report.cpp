#include "model/queries/time/workload.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"

namespace etscope {
namespace {

Table runsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        {"block", ColumnKind::Integer, "Block",
         "Its position in the ETDumps, from 0. An ETDump has one block for each load and each run."},
        {"kind", ColumnKind::Text, "Kind",
         "A load, a run, a run that failed, a recording's warm-up, or the application's own block."},
        column::method(),
        {"match", ColumnKind::Text, "Match",
         "How its method is known: exact, ambiguous, assigned or unknown."},
        {"total", ColumnKind::Time, "Total",
         "The time in Method::execute, or in Program::load_method for a load."},
        {"start", ColumnKind::Time, "Start", "The time since the first block began."},
        column::detail({"file", ColumnKind::Text, "File", "The ETDump that holds it."}),
    }};
    for (const BlockId id : chosenBlocksAndWarmUp(profile, filter)) {
        progress.stopIfCancelled();
        const Block& block = profile.blocks()[id];
        table.rows.push_back({cells(id, block.kind, block.label, block.match, block.total, block.start,
                                    profile.catalog().files[block.file].name),
                              {.method = block.label, .block = id}});
    }
    return table;
}

}  // namespace

Report runsReport() {
    return {"runs", "a block of the ETDump: one load or one run", runsTable};
}

}  // namespace etscope
