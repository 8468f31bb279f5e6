#include "tests/support/reports.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "model/exports/text/table_writer.h"
#include "model/reports/report.h"
#include "parsers/loader.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

std::vector<std::vector<std::string>> csvLines(std::string_view text, char separator) {
    std::vector<std::vector<std::string>> lines;
    std::vector<std::string> line(1);
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (quoted && text.substr(i, 2) == "\"\"") {
            line.back() += text[i++];
        } else if (text[i] == '"') {
            quoted = !quoted;
        } else if (!quoted && text[i] == separator) {
            line.emplace_back();
        } else if (!quoted && text[i] == '\n') {
            lines.push_back(std::exchange(line, std::vector<std::string>(1)));
        } else if (quoted || text[i] != '\r') {
            line.back() += text[i];
        }
    }
    return lines;
}

}  // namespace

std::unique_ptr<Profile> openPaths(std::vector<std::filesystem::path> paths) {
    return loadProfile({std::move(paths)}, Progress());
}

std::unique_ptr<Profile> openFixtures(std::initializer_list<std::string_view> names) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(names, std::back_inserter(paths), fixture);
    return openPaths(paths);
}

CsvRows CsvRows::where(const Wanted& wanted) const {
    CsvRows found;
    std::ranges::copy_if(*this, std::back_inserter(found), [&](const CsvRow& row) {
        return std::ranges::all_of(wanted,
                                   [&](const auto& field) { return row[field.first] == field.second; });
    });
    return found;
}

CsvRow CsvRows::only(const Wanted& wanted) const {
    const CsvRows found = where(wanted);
    if (found.size() != 1) {
        throw std::runtime_error(std::to_string(found.size()) + " rows match, not one");
    }
    return found.front();
}

std::vector<std::string> CsvRows::column(const std::string& header) const {
    std::vector<std::string> fields;
    std::ranges::transform(*this, std::back_inserter(fields), [&](const CsvRow& row) { return row[header]; });
    return fields;
}

double CsvRows::total(const std::string& header) const {
    double total = 0;
    for (const CsvRow& row : *this) {
        total += row[header].empty() ? 0 : row.number(header);
    }
    return total;
}

CsvRows parseCsvRows(std::string_view text, char separator) {
    const auto lines = csvLines(text, separator);
    CsvRows rows;
    for (std::size_t line = 1; line < lines.size(); ++line) {
        CsvRow& row = rows.emplace_back();
        for (std::size_t column = 0; column < lines[0].size(); ++column) {
            row.fields[lines[0][column]] = lines[line].at(column);
        }
    }
    return rows;
}

CsvRows reportRows(const Profile& profile, std::string_view report, const Filter& filter) {
    std::ostringstream csv;
    writeTable(runReport(report, profile, filter, Progress()), TableFormat::Csv, csv);
    return parseCsvRows(csv.str());
}

std::set<std::string> diagnosticCodes(const Profile& profile, const Filter& filter) {
    const std::vector<std::string> codes = reportRows(profile, "diagnostics", filter).column("code");
    return {codes.begin(), codes.end()};
}

}  // namespace etscope::test
