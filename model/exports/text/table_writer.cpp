#include "model/exports/text/table_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/exports/text/readable_tables.h"
#include "model/reports/sql/report_tables.h"

namespace etscope {
namespace {

/// A cell that is neither text nor unknown, at full precision.
std::string exactText(const Cell& cell, const TimeScale& scale) {
    if (const auto* flag = std::get_if<bool>(&cell)) {
        return *flag ? "true" : "false";
    }
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        return std::to_string(*integer);
    }
    const auto* ticks = std::get_if<FractionalTicks>(&cell);
    const double value = ticks != nullptr ? scale.inDisplayUnit(*ticks) : std::get<double>(cell);
    const bool isWhole = value == std::round(value) && std::abs(value) < 1e18;
    if (isWhole) {
        return std::to_string(static_cast<std::int64_t>(value));
    }
    // Several times as quick as fmt at a given precision.
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 12).ptr};
}

void appendField(std::string& line, std::string_view raw, char separator) {
    const auto isPlain = [separator](char c) { return c >= ' ' && c <= '~' && c != '"' && c != separator; };
    // A spreadsheet would run such text as a formula.
    const bool isFormula = raw.substr(0, 1).find_first_of("=+-@\t\r") == 0;
    if (!isFormula && std::ranges::all_of(raw, isPlain)) {
        line += raw;
        return;
    }
    const std::string text = (isFormula ? "'" : "") + validUtf8(raw);
    if (text.find_first_of(std::string{separator, '"', '\r', '\n'}) == text.npos) {
        line += text;
        return;
    }
    line += '"';
    for (const char c : text) {
        line.append(c == '"' ? 2 : 1, c);
    }
    line += '"';
}

std::string delimitedLine(const Row& row, const TimeScale& scale, char separator) {
    constexpr std::size_t kUsualCellBytes = 16;
    std::string line;
    line.reserve(row.cells.size() * kUsualCellBytes);
    for (const Cell& cell : row.cells) {
        if (&cell != row.cells.data()) {
            line += separator;
        }
        if (const auto* text = std::get_if<std::string>(&cell)) {
            appendField(line, *text, separator);
        } else if (!std::holds_alternative<std::monostate>(cell)) {
            line += exactText(cell, scale);
        }
    }
    // Readers pass over an empty line, which would lose a row of one empty cell.
    if (line.empty()) {
        line = "\"\"";
    }
    return line;
}

void writeDelimited(const Table& table, char separator, std::string_view lineEnd, std::ostream& out) {
    std::string header;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        header.append(column > 0 ? 1 : 0, separator);
        appendField(header, table.header(column), separator);
    }
    out << header << lineEnd;
    for (const Row& row : table.rows) {
        out << delimitedLine(row, table.scale, separator) << lineEnd;
    }
}

std::string jsonValue(const Cell& cell, const TimeScale& scale) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return jsonString(*text);
    }
    const std::optional<double> number = numberIn(cell);
    return number && std::isfinite(*number) ? exactText(cell, scale) : "null";
}

void writeJson(const Table& table, std::ostream& out) {
    std::vector<std::string> keys;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        keys.push_back((column > 0 ? ", " : "") + jsonString(table.header(column)) + ": ");
    }
    out << '[';
    for (const Row& row : table.rows) {
        out << (&row == table.rows.data() ? "\n  {" : ",\n  {");
        for (std::size_t column = 0; column < keys.size(); ++column) {
            out << keys[column] << jsonValue(row.cells[column], table.scale);
        }
        out << '}';
    }
    out << (table.rows.empty() ? "]\n" : "\n]\n");
}

/// JSON has no infinity, so what is not finite becomes text in a column of type REAL.
std::string typedJsonValue(const Cell& cell, const TimeScale& scale) {
    const auto* real = std::get_if<double>(&cell);
    return real != nullptr && !std::isfinite(*real) ? jsonString(exactText(cell, scale))
                                                    : jsonValue(cell, scale);
}

void writeTypedJson(const Table& table, std::ostream& out) {
    out << R"({"columns": [)";
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        out << fmt::format(R"({}{{"name": {}, "type": "{}"}})", column > 0 ? ", " : "",
                           jsonString(table.header(column)), sqlTypeOf(table.columns[column].kind));
    }
    out << R"(], "rows": [)";
    for (const Row& row : table.rows) {
        out << (&row == table.rows.data() ? "\n  [" : ",\n  [");
        for (const Cell& cell : row.cells) {
            out << (&cell == row.cells.data() ? "" : ", ") << typedJsonValue(cell, table.scale);
        }
        out << ']';
    }
    out << "]}\n";
}

}  // namespace

void writeTable(const Table& table, TableFormat format, std::ostream& out) {
    switch (format) {
        case TableFormat::Table:
            return writeAligned(table, out);
        case TableFormat::Csv:
            return writeDelimited(table, ',', "\r\n", out);
        case TableFormat::Tsv:
            return writeDelimited(table, '\t', "\n", out);
        case TableFormat::Json:
            return writeJson(table, out);
        case TableFormat::Markdown:
            return writeMarkdown(table, out);
        case TableFormat::TypedJson:
            return writeTypedJson(table, out);
    }
}

}  // namespace etscope
