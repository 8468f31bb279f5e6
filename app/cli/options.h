#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/load.h"
#include "model/measure/filter.h"
#include "model/store/profile.h"
#include "model/writers/table_writer.h"

namespace etscope {

/// What the command line asked for. Each command reads its own part.
struct Options {
    LoadRequest inputs;
    std::vector<Assignment> assignments;
    /// Only what was stated; the rest comes from the files.
    TimeScale scale;
    Filter filter;

    std::string report;
    TableFormat format = TableFormat::Table;
    bool allColumns = false;
    std::optional<std::filesystem::path> output;

    std::optional<std::filesystem::path> csvFolder;
    std::optional<std::filesystem::path> npyFolder;
    std::optional<std::int32_t> tensor;
};

}  // namespace etscope
