#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/record/record_options.h"
#include "model/exports/exports.h"
#include "model/exports/text/table_writer.h"
#include "model/loading/load.h"
#include "model/queries/filter.h"
#include "model/reports/compare/difference_order.h"
#include "model/store/profile.h"

namespace etscope {

/// What is said of one side of a comparison alone.
struct SideOptions {
    LoadRequest inputs;
    std::vector<Assignment> assignments;
    TimeScale scale;
};

struct CompareOptions {
    SideOptions base;
    SideOptions next;
    /// Both are fractions.
    std::optional<double> failOver;
    std::optional<double> minimumChange;
    std::optional<DifferenceOrder> order;
};

/// What the command line asked for. Each command reads its own part.
struct Options {
    LoadRequest inputs;
    std::vector<Assignment> assignments;
    /// Only what was stated; the rest comes from the files.
    TimeScale scale;
    Filter filter;

    std::string report;
    std::string query;
    TableFormat format = TableFormat::Table;
    bool allColumns = false;
    std::optional<std::filesystem::path> output;

    CompareOptions compare;
    bool compareResults = false;

    ExportTargets targets;
    RecordOptions record;
};

}  // namespace etscope
