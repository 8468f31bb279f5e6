#include "views/pages/graph/graph_export.h"

#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QSaveFile>
#include <QSvgGenerator>
#include <algorithm>
#include <cmath>

#include "views/charts/save_chart.h"

namespace etscope {
namespace {

/// The picture with its legend below.
class GraphSheet {
public:
    GraphSheet(const GraphPicture& picture, GraphColors colors)
        : picture_(picture), colors_(colors), legend_(graphLegend(picture, colors)) {
        constexpr int kLeastWidth = 420;
        const Rect& whole = picture.boxes[kRootBox].rect;
        font_.setPixelSize(qRound(kSmallFontSize));
        area_ = QRect(0, 0, std::max(qCeil(whole.width), kLeastWidth), qCeil(whole.height));
        size_ = area_.size() +
                QSize(0, legendHeight(legend_, QFontMetrics(font_), legendWidth()) + 2 * kChartPadding);
    }

    bool writeSvg(const QString& path) const {
        QSaveFile file(path);
        if (!file.open(QIODevice::WriteOnly)) {
            return false;
        }
        QSvgGenerator generator;
        generator.setOutputDevice(&file);
        generator.setSize(size_);
        generator.setViewBox(QRect({}, size_));
        generator.setTitle(QObject::tr("Graph"));
        paintOn(generator, 1);
        return file.commit();
    }

    /// At twice the size, or as large as image viewers still open.
    bool writePng(const QString& path) const {
        constexpr double kLongestSide = 32'000;
        constexpr double kMostPixels = 40e6;
        const double scale = std::min({2.0, kLongestSide / std::max(size_.width(), size_.height()),
                                       std::sqrt(kMostPixels / size_.width() / size_.height())});
        QImage image((size_ * scale).expandedTo({1, 1}), QImage::Format_RGB32);
        paintOn(image, scale);
        QSaveFile file(path);
        return file.open(QIODevice::WriteOnly) && image.save(&file, "PNG") && file.commit();
    }

private:
    int legendWidth() const { return area_.width() - 2 * kChartPadding; }

    void paintOn(QPaintDevice& device, double scale) const {
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, size_ + QSize(1, 1)), QGuiApplication::palette().base());
        painter.setFont(font_);
        const GraphCamera camera{{std::round((area_.width() - picture_.boxes[kRootBox].rect.width) / 2), 0},
                                 1};
        paintGraph(painter, picture_, camera, area_, colors_);
        drawLegend(painter, legend_, {kChartPadding, area_.height() + kChartPadding}, legendWidth());
    }

    const GraphPicture& picture_;
    GraphColors colors_;
    Legend legend_;
    QFont font_;
    QRect area_;
    QSize size_;
};

}  // namespace

void saveGraphAs(const GraphPicture& picture, GraphColors colors, QWidget* parent) {
    const GraphSheet sheet(picture, colors);
    std::vector<PictureFormat> formats;
    formats.push_back(
        {"svg", QObject::tr("SVG image"), [&](const QString& path) { return sheet.writeSvg(path); }});
    formats.push_back(
        {"png", QObject::tr("PNG image"), [&](const QString& path) { return sheet.writePng(path); }});
    savePictureAs(QObject::tr("Save Graph"), "graph", formats, parent);
}

}  // namespace etscope
