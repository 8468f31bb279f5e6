#include "views/pages/memory/memory_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "model/base/enum_names.h"
#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "views/charts/navigation.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// An instruction's column is centred on its number.
constexpr double kHalfColumn = 0.5;
constexpr double kFewestColumns = 4;

QColor roleColor(TensorRole role) {
    return role == TensorRole::Activation ? neutralColor() : seriesColor(static_cast<std::size_t>(role));
}

/// Neither a role's colour nor that of a selected box's outline.
QColor curveColor() {
    return seriesColor(namesOf(TensorRole()).size());
}

/// Draws nothing, but stands in the legend.
XySeries legendOnly(const QString& name, const QColor& color) {
    return {name, color, XySeries::Style::Line, {QPointF()}};
}

/// For a line of level and upright steps.
bool crosses(const QPolygon& line, const QRect& area) {
    return std::ranges::adjacent_find(line, [&](QPoint from, QPoint to) {
               return QRect::span(from, to).intersects(area);
           }) != line.end();
}

}  // namespace

MemoryChart::MemoryChart(QWidget* parent) : XyChart(tr("Map of planned memory"), parent) {}

void MemoryChart::setMap(ArenaMap map) {
    const bool isSameArena = map.method == map_.method && map.arena == map_.arena && map.live == map_.live;
    map_ = std::move(map);
    current_ = isSameArena && current_ < map_.tensors.size() ? current_ : std::nullopt;
    emit choiceChanged();
    zoomTo(isSameArena ? view_ : wholeMethod());
}

Viewport MemoryChart::wholeMethod() const {
    return {-kHalfColumn, (map_.live.empty() ? 1 : static_cast<double>(map_.live.back().from)) - kHalfColumn};
}

void MemoryChart::zoomTo(Viewport view) {
    constexpr auto kUnits = std::to_array<const char*>({"bytes", "KiB", "MiB", "GiB"});
    constexpr double kHeadroom = 1.04;
    view_ = view.confined(wholeMethod(), std::min(kFewestColumns, wholeMethod().length()));
    const auto planned = static_cast<double>(std::max<std::int64_t>(map_.plannedBytes, 1));
    const auto unit =
        static_cast<std::size_t>(std::clamp(std::log2(planned / 4) / 10, 0.0, kUnits.size() - 1.0));
    unitBytes_ = std::pow(1024, unit);
    XyPlot content{.x = {.title = tr("Instruction, in the order in which they run"),
                         .wholeNumbers = true,
                         .range = view_},
                   .y = {.title = tr("Offset, %1").arg(kUnits.at(unit)),
                         .wholeNumbers = true,
                         .range = Viewport{0, planned / unitBytes_ * kHeadroom}}};
    if (const auto peak = static_cast<double>(map_.peak.from); view_.from <= peak && peak <= view_.to) {
        content.rule = {Qt::Vertical, peak, tr("peak")};
    }
    for (const TensorRole role : {TensorRole::Activation, TensorRole::Input, TensorRole::Output,
                                  TensorRole::State, TensorRole::Scratch, TensorRole::Constant}) {
        if (std::ranges::count(map_.tensors, role, &Lifetime::role) > 0) {
            content.series.push_back(legendOnly(toQString(nameOf(role)), roleColor(role)));
        }
    }
    if (!map_.tensors.empty()) {
        content.series.push_back(legendOnly(tr("bytes in use"), curveColor()));
    }
    setPlot(std::move(content));
}

void MemoryChart::highlight(const Subject& selection, SelectedOperators several) {
    several_ = std::move(several);
    selection_ = selection;
    if (current_ && map_.subjects[*current_] != selection) {
        current_.reset();
        emit choiceChanged();
    }
    update();
}

bool MemoryChart::isSelected(std::size_t tensor) const {
    if (current_) {
        return tensor == current_;
    }
    const Subject& subject = map_.subjects[tensor];
    if (!several_.empty()) {
        return subject.instruction && several_.holds(subject);
    }
    if (selection_.instruction) {
        return subject.instruction == selection_.instruction;
    }
    return selection_.module && subject.module && moduleContains(*selection_.module, *subject.module);
}

QPointF MemoryChart::pixelAt(std::int64_t instruction, std::int64_t bytes) const {
    // Far outside the view, pixels would overflow.
    const double x = std::clamp(static_cast<double>(instruction) - kHalfColumn, view_.from - 1, view_.to + 1);
    return pixelOf(
        {x, std::min(static_cast<double>(bytes), 2.0 * static_cast<double>(map_.plannedBytes)) / unitBytes_});
}

QRect MemoryChart::boxOf(std::size_t tensor) const {
    const Lifetime& life = map_.tensors[tensor];
    const QPoint from = pixelAt(life.first.value(), life.offset + life.bytes).toPoint();
    const QPoint to = pixelAt(std::int64_t{life.last.value()} + 1, life.offset).toPoint();
    return {from, QSize(to.x() - from.x(), to.y() - from.y()).expandedTo({1, 1})};
}

void MemoryChart::draw(QPainter& painter) {
    constexpr int kRoomForGap = 3;
    painter.save();
    painter.setClipRect(dataArea());
    const QPolygon curve = liveCurve();
    std::vector<QRect> selected;
    for (std::size_t index = 0; index < map_.tensors.size(); ++index) {
        QRect box = boxOf(index).intersected(dataArea());
        if (box.isEmpty()) {
            continue;
        }
        box.adjust(0, box.height() > kRoomForGap ? 1 : 0, box.width() > kRoomForGap ? -1 : 0, 0);
        const Lifetime& tensor = map_.tensors[index];
        fillBox(painter, box, {roleColor(tensor.role)});
        if (const QString shape = toQString(tensor.shape); box.height() >= fontMetrics().height()) {
            const QRect label(box.left(), box.center().y() - fontMetrics().height() / 2,
                              fontMetrics().horizontalAdvance(shape) + kChartPadding, fontMetrics().height());
            if (label.width() < box.width() && !crosses(curve, label)) {
                labelBox(painter, box, {shape}, roleColor(tensor.role));
            }
        }
        if (isSelected(index)) {
            selected.push_back(box);
        }
    }
    painter.setPen(QPen(curveColor(), 2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.drawPolyline(curve);
    for (const QRect& box : selected) {
        outlineBox(painter, box);
    }
    painter.restore();
    XyChart::draw(painter);
}

QPolygon MemoryChart::liveCurve() const {
    // Steps within one pixel column count as their highest, so that the cost is bounded by the width.
    QPolygon curve;
    for (std::size_t step = 0; step + 1 < map_.live.size(); ++step) {
        const QPoint from = pixelAt(map_.live[step].from, map_.live[step].bytes).toPoint();
        const int to = pixelAt(map_.live[step + 1].from, 0).toPoint().x();
        if (curve.empty() || curve[curve.size() - 2].x() != from.x()) {
            curve << from << QPoint(to, from.y());
        } else {
            const int y = std::min(from.y(), curve.back().y());
            curve[curve.size() - 2].setY(y);
            curve.back() = {to, y};
        }
    }
    return curve;
}

std::optional<std::size_t> MemoryChart::tensorAt(QPoint point) const {
    // The last one drawn is on top.
    for (std::size_t index = map_.tensors.size(); dataArea().contains(point) && index-- > 0;) {
        if (boxOf(index).contains(point)) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<Subject> MemoryChart::subjectAt(QPoint point) const {
    const std::optional<std::size_t> index = tensorAt(point);
    return index ? std::optional(map_.subjects[*index]) : std::nullopt;
}

QString MemoryChart::describeTensor(std::size_t index) const {
    const Lifetime& tensor = map_.tensors[index];
    const std::optional<std::string>& module = map_.subjects[index].module;
    const QStringList lines{
        toQString(tensor.op + (module ? " in " + moduleTitle(*module) : "")),
        toQString(std::string(nameOf(tensor.role)) + ", " + tensor.shape + " " + tensor.dtype + ", " +
                  formatBytes(tensor.bytes)),
        tr("Needed from instruction %1 to %2").arg(tensor.first.value()).arg(tensor.last.value())};
    return lines.join('\n').trimmed();
}

QString MemoryChart::describeChoice() const {
    return current_ ? describeTensor(*current_).replace('\n', " · ") : QString();
}

QString MemoryChart::describe(QPoint point) const {
    if (!dataArea().contains(point)) {
        return {};
    }
    QStringList lines;
    if (const std::optional<std::size_t> index = tensorAt(point)) {
        lines << describeTensor(*index);
    }
    const std::int64_t instruction = std::llround(valueAt(point).x());
    const auto after = std::ranges::upper_bound(map_.live, instruction, {}, &LiveStep::from);
    const std::int64_t live = after == map_.live.begin() ? 0 : std::prev(after)->bytes;
    lines << tr("%1 in use at instruction %2").arg(toQString(formatBytes(live))).arg(instruction);
    return lines.join('\n').trimmed();
}

std::optional<std::size_t> MemoryChart::tensorAfterKey(const QKeyEvent& event) const {
    std::optional<std::size_t> from = current_;
    for (std::size_t index = 0; !from && index < map_.tensors.size(); ++index) {
        from = isSelected(index) ? std::optional(index) : std::nullopt;
    }
    if (map_.tensors.empty() || (event.key() != Qt::Key_Up && event.key() != Qt::Key_Down)) {
        return itemAfterKey(from, map_.tensors.size(), event);
    }
    const ArenaSide side = event.key() == Qt::Key_Up ? ArenaSide::Above : ArenaSide::Below;
    return from ? tensorBeside(map_.tensors, *from, side).value_or(*from) : 0;
}

void MemoryChart::keyPressEvent(QKeyEvent* event) {
    const double anchor = current_ ? view_.fractionOf(map_.tensors[*current_].first.value()) : 0.5;
    if (const std::optional<Viewport> view = afterKey(view_, *event, std::clamp(anchor, 0.0, 1.0))) {
        zoomTo(*view);
    } else if (const std::optional<std::size_t> index = tensorAfterKey(*event)) {
        const Lifetime& tensor = map_.tensors[*index];
        zoomTo(view_.showing({tensor.first.value() - kHalfColumn, tensor.last.value() + kHalfColumn}));
        choose(*index);
    } else {
        XyChart::keyPressEvent(event);
    }
}

void MemoryChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> index = tensorAt(event->pos())) {
        choose(*index);
    }
}

void MemoryChart::choose(std::size_t tensor) {
    current_ = tensor;
    update();
    emit chosen(map_.subjects[tensor]);
    emit choiceChanged();
}

void MemoryChart::wheelEvent(QWheelEvent* event) {
    zoomTo(afterWheel(view_, *event, std::clamp(view_.fractionOf(valueAt(event->position()).x()), 0.0, 1.0)));
}

}  // namespace etscope
