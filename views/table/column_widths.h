#pragma once

#include <span>
#include <vector>

namespace etscope {

struct ColumnNeed {
    /// The width of its content.
    int width = 0;
    /// Text may be cut short; numbers may not, nor a column that the user has sized.
    bool canBeCut = false;
    bool dispensable = false;
};

struct TextWidths {
    /// Up to this width, a text is shown whole even if a dispensable column must go for it.
    int keptWhole = 0;
    /// No text is cut to less.
    int shortest = 0;
};

/// A width for each column, or 0 to leave it out. Dispensable columns get room from left to right, where
/// their content fits; what still does not fit is taken from the widest texts.
std::vector<int> fitColumns(std::span<const ColumnNeed> columns, int available, TextWidths text);

/// The room in which the columns that are not dispensable stay whole.
int essentialWidth(std::span<const ColumnNeed> columns, TextWidths text);

}  // namespace etscope
