// A table's cells as people read them.
#pragma once

#include <string>
#include <string_view>

#include "model/reports/table/table.h"

namespace etscope {

/// The sign that stands before a marked cell: `≥`, `~` or `≈`.
std::string_view markSign(Mark::Kind kind);
/// A cell's Mark::instead. Null when it shows its figure.
const std::string* wordsInstead(const Row& row, std::size_t column);
/// A cell with its unit and the signs of its marks. Plain text, which may hold any character.
std::string displayText(const Table& table, const Row& row, std::size_t column);
/// The same with one sign at most, for a view that sets what isInferred() in italics.
std::string briefText(const Table& table, const Row& row, std::size_t column);
bool isInferred(const Row& row, std::size_t column);

}  // namespace etscope
