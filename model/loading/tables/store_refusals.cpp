#include "model/loading/tables/store_refusals.h"

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/loading/matching/log_matching.h"
#include "model/store/rows.h"

namespace etscope {

void storeRefusals(Database& database, const Bundle& bundle, const MatchedInputs& matched, Catalog& catalog,
                   const Progress& progress) {
    std::map<MethodId, const RecordedMethod*> methods;
    // The catalog numbers the export's methods as the matcher does.
    for (const CandidateId id : matched.matcher->methods().ids()) {
        if (const RecordedMethod* record = matched.matcher->methods()[id].record()) {
            methods.emplace(MethodId(id.value()), record);
        }
    }
    for (const Input<PartitionerLog>& log : bundle.partitionerLogs) {
        const auto rows = methods.empty() ? std::nullopt : matchLog(log.content, methods, progress);
        catalog.files.add({FileKind::PartitionerLog, log.path, validUtf8(log.name), rows.has_value()});
        if (rows) {
            insertAll(database, *rows);
            continue;
        }
        Diagnostic& unused = catalog.diagnostics.emplace_back();
        unused.code = "log-unused";
        unused.file = log.path;
        unused.cause =
            fmt::format("The partitioner's reasons in {} are not used: {}.", log.name,
                        methods.empty() ? "no ETRecord is open whose graph they could be matched to"
                                        : "they name nodes that the ETRecord does not have");
        unused.remedy = {"Open the log and the ETRecord of the same export."};
    }
}

}  // namespace etscope
