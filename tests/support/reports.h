// Opening bundles and reading their reports.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/queries/filter.h"
#include "model/reports/table/table.h"
#include "model/store/profile.h"

namespace etscope::test {

std::unique_ptr<Profile> openPaths(std::vector<std::filesystem::path> paths);
/// Each name is a file or folder below tests/fixtures.
std::unique_ptr<Profile> openFixtures(std::initializer_list<std::string_view> names);

/// A row as its CSV reads: by header, with times in the display unit.
struct CsvRow {
    std::map<std::string, std::string> fields;

    const std::string& operator[](const std::string& header) const { return fields.at(header); }
    double number(const std::string& header) const { return std::stod(fields.at(header)); }
    bool operator==(const CsvRow&) const = default;
};

struct CsvRows : std::vector<CsvRow> {
    using Wanted = std::map<std::string, std::string>;

    CsvRows where(const Wanted& wanted) const;
    /// Throws unless exactly one row matches.
    CsvRow only(const Wanted& wanted = {}) const;
    std::vector<std::string> column(const std::string& header) const;
    /// Empty cells count as 0.
    double total(const std::string& header) const;
};

CsvRows parseCsvRows(std::string_view text, char separator = ',');
CsvRows reportRows(const Profile& profile, std::string_view report, const Filter& filter = {});
std::set<std::string> diagnosticCodes(const Profile& profile, const Filter& filter = {});

}  // namespace etscope::test
