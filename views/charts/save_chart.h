#pragma once

#include <QString>
#include <functional>
#include <vector>

class QWidget;

namespace etscope {

class Chart;

struct PictureFormat {
    /// `png`.
    QString extension;
    QString title;
    /// Returns false on failure.
    std::function<bool(const QString& path)> write;
};

/// Asks where, saves in the format that the name implies, and tells the user of a failure.
void savePictureAs(const QString& title, const QString& name, const std::vector<PictureFormat>& formats,
                   QWidget* parent);
/// The same for a chart as it shows, as PNG or PDF.
void saveChartAs(Chart& chart, QWidget* parent);

}  // namespace etscope
