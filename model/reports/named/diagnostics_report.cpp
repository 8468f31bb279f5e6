#include "model/queries/findings/diagnose.h"
#include "model/reports/report.h"
#include "model/store/catalog.h"

namespace etscope {
namespace {

Table diagnosticsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{{
        {"severity", ColumnKind::Text, "Severity", "An error, a warning, or information."},
        {"code", ColumnKind::Text, "Code", "A name that scripts can rely on."},
        {"message", ColumnKind::Text, "Message", "What was found, and what to do."},
    }};
    for (const Diagnostic& diagnostic : diagnose(profile, filter, progress)) {
        table.rows.push_back(
            {cells(diagnostic.severity, diagnostic.code, diagnostic.message(profile.wording()))});
    }
    return table;
}

}  // namespace

Report diagnosticsReport() {
    return {"diagnostics", "a warning or note about the files or the measurements", diagnosticsTable};
}

}  // namespace etscope
