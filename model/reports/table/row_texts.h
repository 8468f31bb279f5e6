#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "model/reports/table/table.h"

namespace etscope {

/// What one row says in words: each text cell, and the name of each column in which it says yes. It points
/// to the texts that it is given and is filled again for each row, so going through a table copies nothing.
class RowTexts {
public:
    explicit RowTexts(const Table& head)
        : columns_(head.columns), texts_(columns_.size()), made_(columns_.size()) {}

    /// Empty for a cell that holds no text.
    std::string_view operator[](std::size_t column) const { return texts_[column]; }

    /// For the row that begins with cells(values...) and has only numbers after them.
    template <typename... Values>
    void setValues(const Values&... values) {
        std::size_t column = 0;
        (set(column++, values), ...);
    }
    void setCells(const std::vector<Cell>& cells) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            pointTo(column, cells[column]);
        }
    }
    /// The same for cells that will not last.
    void keepCells(std::vector<Cell> cells) { setCells(made_ = std::move(cells)); }

private:
    template <typename Value>
    void set(std::size_t column, const Value& value) {
        if constexpr (std::convertible_to<Value, std::string_view>) {
            texts_[column] = value;
        } else if constexpr (NamedEnum<Value>) {
            texts_[column] = nameOf(value);
        } else if (columns_[column].kind == ColumnKind::Text ||
                   columns_[column].kind == ColumnKind::Boolean) {
            pointTo(column, made_[column] = toCell(value));
        }
    }
    void pointTo(std::size_t column, const Cell& cell) {
        const auto* text = std::get_if<std::string>(&cell);
        const auto* says = std::get_if<bool>(&cell);
        texts_[column] = text != nullptr            ? std::string_view(*text)
                         : says != nullptr && *says ? std::string_view(columns_[column].name)
                                                    : std::string_view();
    }

    const std::vector<Column>& columns_;
    std::vector<std::string_view> texts_;
    std::vector<Cell> made_;
};

}  // namespace etscope
