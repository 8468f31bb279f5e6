#pragma once

#include "views/table/report_view.h"

namespace etscope {

/// A table of the `operators` report. Its module stays, however narrow the table is.
inline ReportView::Options operatorTable(const QString& id, const QString& title) {
    return {.id = id,
            .title = title,
            .columns = {"op", "per_run", "share", "p50", "module", "shapes", "backend", "source", "gflops",
                        "macs", "instruction"},
            .essentialColumns = 5};
}

}  // namespace etscope
