// Ties a chart to the shared selection, as a table's rows are.
#pragma once

namespace etscope {

class Chart;
class WindowState;

/// What is chosen in the chart is selected, and its menu offers what a row's menu does.
void linkToSelection(Chart& chart, WindowState& windowState);

}  // namespace etscope
