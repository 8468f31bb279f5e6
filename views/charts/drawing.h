// Pieces that several charts draw.
#pragma once

#include <QColor>
#include <QRect>
#include <QString>
#include <vector>

class QFontMetrics;
class QPainter;

namespace etscope {

/// The space between a chart's border and its content.
constexpr int kChartPadding = 8;

struct Fill {
    QColor color;
    /// For what was not measured as it is drawn: a made-up position, an estimate.
    bool hatched = false;

    bool operator==(const Fill&) const = default;
};

void fillBox(QPainter& painter, const QRect& box, const Fill& fill);
/// The first of `choices` that fits whole, else the last one's first words, else nothing, and then false.
bool labelBox(QPainter& painter, const QRect& box, const QStringList& choices, const QColor& background);
/// For a box of any shape: one of `names` with `figure` beside or below it. Failing that, a name runs down
/// the box, shrinks or is cut short, so that only a box too small to read stays blank. Gives the name as it
/// is written.
QString labelArea(QPainter& painter, QRect box, const QStringList& names, const QString& figure,
                  const QColor& background);
/// Marks a box as selected, on any background.
void outlineBox(QPainter& painter, const QRect& box);
/// The same for a point.
void ringPoint(QPainter& painter, QPointF point);

struct LegendEntry {
    QString text;
    Fill fill;
    /// Stands for a dashed line and not an area.
    bool dashed = false;
};

using Legend = std::vector<LegendEntry>;

/// Does nothing if an entry has that text already.
void addOnce(Legend& legend, const LegendEntry& entry);
/// For a screen reader.
QString spokenLegend(const Legend& legend);

/// Entries wrap onto further lines. 0 without any.
int legendHeight(const Legend& legend, const QFontMetrics& metrics, int width);
void drawLegend(QPainter& painter, const Legend& legend, QPoint topLeft, int width);

}  // namespace etscope
