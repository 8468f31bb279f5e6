#include "views/pages/graph/graph_painter.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <algorithm>
#include <cmath>

#include "model/display/graph/finding.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// The zooms from which text shows, and the tensors on edges.
constexpr double kZoomForText = 0.42;
constexpr double kZoomForTensors = 0.8;
/// In pixels: a box that is lower shows nothing within it.
constexpr double kLeastOpenHeight = 6;
constexpr double kPartitionMargin = 6;
constexpr double kBoxRounding = 4;
constexpr double kArrowLength = 6;
constexpr double kDimming = 0.75;

QColor placeColor(NodePlace place, std::string_view backend) {
    return place == NodePlace::Delegate ? backendColor(backend)
           : place == NodePlace::Cpu    ? kernelColor()
                                        : overheadColor();
}

class GraphPainter {
public:
    GraphPainter(QPainter& painter, const GraphPicture& picture, const GraphCamera& camera,
                 const QRectF& area, GraphColors colors)
        : painter_(painter),
          picture_(picture),
          camera_(camera),
          zoom_(camera.zoom),
          view_(camera.unmap(area.adjusted(-80 * zoom_, -20 * zoom_, 80 * zoom_, 20 * zoom_))),
          colors_(colors),
          isDetailed_(zoom_ >= kZoomForText),
          title_(fontOfSize(kTitleFontSize, true)),
          cost_(fontOfSize(kTitleFontSize, false)),
          small_(fontOfSize(kSmallFontSize, false)),
          label_(fontOfSize(kSmallFontSize - 1, false)) {}

    void paint() {
        const VisibleParts parts = visibleParts(picture_, view_, kLeastOpenHeight / zoom_);
        for (const BoxId id : parts.boxes) {
            if (picture_.boxes[id].kind == BoxKind::Open) {
                paintFrame(picture_.boxes[id]);
            }
        }
        if (isDetailed_) {
            paintPartitions(parts, 1, 0.6);
            paintPartitions(parts, 0, 0.14);
        }
        for (const Wire* wire : parts.wires) {
            paintWire(*wire);
        }
        for (const Wire* wire : parts.wires) {
            paintLabel(*wire);
        }
        for (const BoxId id : parts.boxes) {
            const Box& box = picture_.boxes[id];
            box.kind == BoxKind::Open ? paintHeader(box) : paintBox(box);
            paintHighlight(box);
        }
    }

private:
    /// Whole pixels, so that zooming reuses glyphs.
    QFont fontOfSize(double size, bool bold) const {
        QFont font = painter_.font();
        font.setPixelSize(std::max(1, static_cast<int>(size * zoom_ + 0.15)));
        font.setBold(bold);
        return font;
    }

    QRectF rectOf(const Box& box) const {
        const QRectF rect = camera_.map(box.rect);
        return {QPointF(std::round(rect.left()), std::round(rect.top())),
                QPointF(std::round(rect.right()), std::round(rect.bottom()))};
    }

    QColor shaded(const QColor& color, const Box& box) const {
        return box.isDimmed ? blend(color, base_, kDimming) : color;
    }

    /// A box that reaches far beyond the view is cut to it first.
    void fillWithBorder(const QRectF& whole, const QColor& fill, const QColor& border, double rounding) {
        const QRectF rect = whole & camera_.map(view_);
        painter_.setRenderHint(QPainter::Antialiasing, rounding > 0);
        if (rounding > 0) {
            painter_.setPen(border == fill ? QPen(Qt::NoPen) : QPen(border));
            painter_.setBrush(fill);
            const double inset = border == fill ? 0 : 0.5;
            painter_.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), rounding, rounding);
        } else {
            painter_.fillRect(rect, border);
            painter_.fillRect(rect.adjusted(1, 1, -1, -1), fill);
        }
    }

    void paintFrame(const Box& box) {
        int depth = 0;
        for (BoxId id = box.parent; id != kRootBox; id = picture_.boxes[id].parent) {
            ++depth;
        }
        const QRectF rect = rectOf(box);
        const QColor fill = depth % 2 == 0 ? blend(base_, text_, 0.045) : base_;
        const QColor border = blend(base_, text_, 0.3);
        paintStack(box, fill, border, 0);
        fillWithBorder(rect, rect.height() < kLeastOpenHeight ? mainColorOf(box) : fill, border, 0);
    }

    /// Layers that are drawn once look like a pile of cards.
    void paintStack(const Box& box, const QColor& fill, const QColor& border, double rounding) {
        for (int card = box.isDrawnOnce && isDetailed_ ? 2 : 0; card > 0; --card) {
            const double shift = card * std::round(3 * zoom_);
            fillWithBorder(rectOf(box).adjusted(shift, shift, shift, -shift), fill, border, rounding);
        }
    }

    /// A partition winds through modules, so it is the union of its boxes and wires. Painting that twice, the
    /// second time a pixel smaller, leaves its border.
    void paintPartitions(const VisibleParts& parts, double extra, double strength) {
        const double margin = std::round(kPartitionMargin * zoom_) + extra;
        for (const BoxId id : parts.boxes) {
            if (const Box& box = picture_.boxes[id]; box.isOnePartition && box.kind != BoxKind::Open) {
                const QColor color = blend(base_, backendColor(box.places.front().backend), strength);
                const double pile = box.isDrawnOnce ? 2 * std::round(3 * zoom_) : 0;
                fillWithBorder(rectOf(box).adjusted(-margin, -margin, margin + pile, margin), color, color,
                               margin);
            }
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const Wire* wire : parts.wires) {
            if (wire->kind == WireKind::WithinPartition) {
                const QColor color = blend(base_, backendColor(wire->backend), strength);
                painter_.strokePath(pathOf(*wire, 0),
                                    QPen(color, 2 * margin + 1, Qt::SolidLine, Qt::FlatCap));
            }
        }
    }

    QPointF onPixel(Point point) const {
        const QPointF mapped = camera_.map(point);
        return {std::floor(mapped.x()) + 0.5, std::round(mapped.y())};
    }

    /// Only the part that is in view.
    QPainterPath pathOf(const Wire& wire, double shortBy) const {
        const auto below = std::ranges::lower_bound(wire.points, view_.top, {}, &Point::y);
        auto point = below == wire.points.begin() ? below : below - 1;
        QPainterPath path(onPixel(*point));
        while (point->y <= view_.bottom() && ++point != wire.points.end()) {
            const QPointF from = path.currentPosition();
            QPointF to = onPixel(*point) - QPointF(0, point + 1 == wire.points.end() ? shortBy : 0);
            if (from.x() == to.x()) {
                const QRectF area = camera_.map(view_);
                if (path.elementCount() == 1) {
                    path.moveTo(from.x(), std::max(from.y(), area.top()));
                }
                to.setY(std::min(to.y(), area.bottom() + 1));
                path.lineTo(to);
            } else if (isDetailed_) {
                const double middle = (from.y() + to.y()) / 2;
                path.cubicTo({from.x(), middle + (to.y() - middle) / 2},
                             {to.x(), middle - (middle - from.y()) / 2}, to);
            } else {
                path.lineTo(to);
            }
        }
        return path;
    }

    void paintWire(const Wire& wire) {
        const Box& from = picture_.boxes[wire.from];
        const Box& to = picture_.boxes[wire.to];
        const bool isChosen = from.highlight == Highlight::Selected || to.highlight == Highlight::Selected;
        const bool crosses = wire.kind == WireKind::AcrossBorder;
        const QColor color = isChosen ? text_
                                      : blend(base_, text_,
                                              from.isDimmed && to.isDimmed ? 0.2
                                              : crosses                    ? 0.8
                                                                           : 0.55);
        const double arrow = isDetailed_ ? kArrowLength * zoom_ : 0;
        QPen pen(color, isChosen && isDetailed_ ? 2 : 1, Qt::SolidLine, Qt::FlatCap);
        if (crosses && isDetailed_) {
            pen.setDashPattern({4 / pen.widthF(), 3 / pen.widthF()});
        }
        painter_.setRenderHint(QPainter::Antialiasing, isDetailed_);
        painter_.strokePath(pathOf(wire, arrow), pen);
        if (isDetailed_ && view_.contains(wire.points.back())) {
            const QPointF tip = onPixel(wire.points.back());
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(color);
            painter_.drawConvexPolygon(
                QPolygonF{{tip, tip + QPointF(-0.55 * arrow, -arrow), tip + QPointF(0.55 * arrow, -arrow)}});
        }
    }

    void paintLabel(const Wire& wire) {
        if (zoom_ < kZoomForTensors || wire.label.empty() || !view_.contains(wire.points.front())) {
            return;
        }
        const Box& from = picture_.boxes[wire.from];
        const QString text = toQString(wire.label);
        const QFontMetricsF metrics(label_);
        const double width = metrics.horizontalAdvance(text) + 4;
        const QPointF start = onPixel(wire.points.front());
        const QRectF rect(std::round(start.x() - width / 2), start.y() + 2 * zoom_, width,
                          std::round(13 * zoom_));
        fillWithBorder(rect, base_, base_, 3);
        write(rect, text, label_, shaded(muted_, from), Qt::AlignHCenter);
    }

    QColor mainColorOf(const Box& box) const {
        if (colors_ == GraphColors::ByCost && box.kind != BoxKind::Terminal) {
            return box.heat ? blend(base_, neutralColor(), 0.08 + 0.92 * std::sqrt(*box.heat)) : base_;
        }
        if (box.places.empty()) {
            return blend(base_, text_, box.kind == BoxKind::Weight ? 0.06 : 0.16);
        }
        const PlaceShare& main = *std::ranges::max_element(box.places, {}, &PlaceShare::share);
        return placeColor(main.place, main.backend);
    }

    void paintBox(const Box& box) {
        const QRectF rect = rectOf(box);
        const QColor main = shaded(mainColorOf(box), box);
        const bool isModule = box.kind == BoxKind::Closed;
        if (!isDetailed_) {
            painter_.setRenderHint(QPainter::Antialiasing, false);
            const QRectF dot(rect.topLeft(), rect.size().expandedTo({1, 1}));
            painter_.fillRect(dot, main == base_ ? ruleColor() : main);
            paintBar(box, dot);
            return;
        }
        const bool isTinted = colors_ == GraphColors::ByCost || !isModule;
        const QColor head = isTinted ? main : blend(base_, text_, box.isDimmed ? 0.03 : 0.1);
        const bool hasOwnBorder = colors_ == GraphColors::ByPlace && box.kind == BoxKind::Operator;
        const QColor border = hasOwnBorder ? main : shaded(blend(base_, text_, 0.5), box);
        const double rounding = box.kind == BoxKind::Terminal || box.kind == BoxKind::Branch
                                    ? rect.height() / 2
                                    : kBoxRounding * zoom_;
        paintStack(box, base_, border, rounding);
        fillWithBorder(rect, head, border, rounding);
        QRectF line(rect.left(), std::round(rect.top() + (kTitleHeight - 2) * zoom_), rect.width(),
                    kLineHeight * zoom_);
        if (box.rect.height > kTitleHeight) {
            painter_.fillRect(QRectF(line.topLeft(), rect.bottomRight()).adjusted(1, 0, -1, -1), base_);
        }
        writeTitle(box, rect, shaded(textColorOn(box.isDimmed ? base_ : head), box));
        line.adjust(kTextInset * zoom_, 0, -kTextInset * zoom_ / 2, 0);
        if (!box.subtitle.empty()) {
            write(line, toQString(box.subtitle), small_, shaded(muted_, box));
            line.translate(0, line.height());
        }
        for (const std::string& note : box.notes) {
            write(line, toQString(note), small_, shaded(note_, box));
            line.translate(0, line.height());
        }
        if (isModule) {
            const double height = std::round((kBarHeight - 2) * zoom_);
            paintBar(box, QRectF(rect.left() + 1, rect.bottom() - 1 - height, rect.width() - 2, height),
                     true);
        }
    }

    /// Where a closed module runs. Each place shows, however small its share.
    void paintBar(const Box& box, QRectF bar, bool inAnyColors = false) {
        if (box.kind != BoxKind::Closed || (colors_ == GraphColors::ByCost && !inAnyColors)) {
            return;
        }
        const double least = bar.width() / 40;
        const double shared = bar.width() - least * static_cast<double>(box.places.size());
        for (const PlaceShare& place : box.places) {
            bar.setWidth(least + shared * place.share);
            painter_.fillRect(bar, shaded(placeColor(place.place, place.backend), box));
            bar.moveLeft(bar.right());
        }
    }

    /// Gives what is left between the title and the cost.
    QRectF writeTitle(const Box& box, const QRectF& rect, const QColor& color) {
        const double height =
            (box.rect.height > kTitleHeight && box.kind != BoxKind::Open ? kTitleHeight - 2 : kTitleHeight) *
            zoom_;
        QRectF line(rect.left() + kTextInset * zoom_, rect.top(), rect.width() - 2 * kTextInset * zoom_,
                    height);
        if (!box.cost.empty()) {
            line.setRight(line.right() - write(line, toQString(box.cost), cost_, color, Qt::AlignRight) -
                          4 * zoom_);
        }
        const bool isAlone = box.cost.empty() && box.rect.height <= kTitleHeight;
        const double width =
            write(line, toQString(box.title), title_, color, isAlone ? Qt::AlignHCenter : Qt::AlignLeft);
        return line.adjusted(width + kTextInset * zoom_, 0, 0, 0);
    }

    void paintHeader(const Box& box) {
        if (isDetailed_ && box.rect.top >= view_.top) {
            const QRectF rest = writeTitle(box, rectOf(box), shaded(text_, box));
            write(rest, toQString(box.subtitle), small_, shaded(muted_, box));
        }
    }

    /// Gives the width that it took.
    double write(const QRectF& line, QString text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment = Qt::AlignLeft) {
        const QFontMetricsF metrics(font);
        double width = metrics.horizontalAdvance(text);
        if (width > line.width() + 2) {
            text = metrics.elidedText(text, Qt::ElideRight, line.width());
            width = metrics.horizontalAdvance(text);
        }
        const double spare = line.width() - width;
        const double x = line.left() + (alignment == Qt::AlignLeft    ? 0
                                        : alignment == Qt::AlignRight ? spare
                                                                      : spare / 2);
        painter_.setFont(font);
        painter_.setPen(color);
        painter_.drawText(QPointF(std::round(x),
                                  std::round(line.center().y() + (metrics.ascent() - metrics.descent()) / 2)),
                          text);
        return width;
    }

    void paintHighlight(const Box& box) {
        if (box.highlight != Highlight::None) {
            painter_.setRenderHint(QPainter::Antialiasing, false);
            painter_.setBrush(Qt::NoBrush);
            painter_.setPen(QPen(text_, 2, box.highlight == Highlight::Selected ? Qt::SolidLine : Qt::DotLine,
                                 Qt::SquareCap, Qt::MiterJoin));
            painter_.drawRect(rectOf(box).adjusted(-2, -2, 2, 2) & camera_.map(view_).adjusted(-2, -2, 2, 2));
        }
    }

    QPainter& painter_;
    const GraphPicture& picture_;
    const GraphCamera& camera_;
    double zoom_;
    /// With room for what sticks out of a box or a wire.
    Rect view_;
    GraphColors colors_;
    bool isDetailed_;
    QFont title_;
    QFont cost_;
    QFont small_;
    QFont label_;
    QColor base_ = QGuiApplication::palette().base().color();
    QColor text_ = QGuiApplication::palette().text().color();
    QColor muted_ = mutedTextColor();
    QColor note_ = blend(severityColor(Severity::Warning), text_, 0.2);
};

}  // namespace

void paintGraph(QPainter& painter, const GraphPicture& picture, const GraphCamera& camera, const QRectF& area,
                GraphColors colors) {
    painter.save();
    GraphPainter(painter, picture, camera, area, colors).paint();
    painter.restore();
}

Legend graphLegend(const GraphPicture& picture, GraphColors colors) {
    Legend legend;
    if (colors == GraphColors::ByCost) {
        legend.push_back({QObject::tr("Stronger colour: more costly"), {neutralColor()}});
    }
    for (const PlaceShare& place : picture.boxes[kRootBox].places) {
        addOnce(legend, {toQString(placeTitle(place.place, place.backend)),
                         {placeColor(place.place, place.backend)}});
    }
    if (std::ranges::count(picture.wires, WireKind::AcrossBorder, &Wire::kind) > 0) {
        legend.push_back({QObject::tr("Enters or leaves a delegate call"),
                          {QGuiApplication::palette().text().color()},
                          true});
    }
    return legend;
}

}  // namespace etscope
