#pragma once

#include <span>
#include <vector>

namespace etscope {

struct ColumnNeed {
    /// The width of its content.
    int width = 0;
    /// Text may wrap; numbers may not, and a column that the user has sized keeps its width.
    bool canWrap = false;
    bool dispensable = false;
    /// How much of the width is a tree's indentation, which no wrapping wins back.
    int indent = 0;
};

struct TextWidths {
    /// Up to this width, a text stays on one line even if a dispensable column must go for it.
    int keptWhole = 0;
    /// No text wraps at less: the table scrolls sideways instead.
    int shortest = 0;
};

/// A width for each column, or 0 to leave it out. Dispensable columns get room from left to right, where
/// their content fits; what still does not fit is taken from the widest texts.
std::vector<int> fitColumns(std::span<const ColumnNeed> columns, int available, TextWidths text);

/// The room in which the columns that are not dispensable do not wrap.
int essentialWidth(std::span<const ColumnNeed> columns, TextWidths text);

}  // namespace etscope
