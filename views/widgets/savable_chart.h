#pragma once

#include <QString>

class QWidget;

namespace etscope {

/// A widget that also derives from this is found by File ▸ Save Chart.
class SavableChart {
public:
    virtual ~SavableChart() = default;

    /// Both return false on failure. The path need not end in the format's extension.
    virtual bool writePng(const QString& path) = 0;
    virtual bool writePdf(const QString& path) = 0;
};

/// Asks where, saves in the format that the name implies, and tells the user of a failure.
void saveChartAs(SavableChart& chart, QWidget* parent);

}  // namespace etscope
