#pragma once

class QWidget;

namespace etscope {

class Chart;

/// Asks where, saves in the format that the name implies, and tells the user of a failure.
void saveChartAs(Chart& chart, QWidget* parent);

}  // namespace etscope
