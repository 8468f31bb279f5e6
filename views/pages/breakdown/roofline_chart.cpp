#include "views/pages/breakdown/roofline_chart.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/reports/table/subjects.h"
#include "views/charts/navigation.h"
#include "views/charts/time_parts.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// In pixels: of an operator that takes the whole run, and of the dot that every operator has.
constexpr double kWholeRunRadius = 40;
constexpr double kRooflineDotRadius = 3;

}  // namespace

RooflineChart::RooflineChart(QWidget* parent) : XyChart(tr("Roofline"), parent) {}

void RooflineChart::setContent(RooflineContent content, Roofs given) {
    content_ = std::move(content);
    std::ranges::stable_sort(content_.roofline.operators, {}, &RatedOperator::intensity);
    const Roofs best = content_.roofline.best;
    roofs_ = {given.gigaflops > 0 ? given.gigaflops : best.gigaflops,
              given.gigabytesPerSecond > 0 ? given.gigabytesPerSecond : best.gigabytesPerSecond};
    XyPlot plot{
        .x = {.title = tr("Floating-point operations for each byte read or written"), .logarithmic = true},
        .y = {.title = tr("GFLOP/s"), .logarithmic = true}};
    std::map<QString, XySeries> byBackend;
    for (const RatedOperator& rated : operators()) {
        const OperatorInfo& op = content_.catalog->operators[rated.op];
        const QString name = partTitle(op.kind, op.backend);
        byBackend
            .try_emplace(name, XySeries{name, operatorColor(op.kind, op.backend), XySeries::Style::Points})
            .first->second.points.emplace_back(rated.intensity, rated.gigaflops);
    }
    for (auto& [name, series] : byBackend) {
        plot.series.push_back(std::move(series));
    }
    if (!operators().empty()) {
        plot.series.push_back(roofSeries(given));
        // The discs need more room than their centres.
        const auto [slowest, fastest] = std::ranges::minmax(operators(), {}, &RatedOperator::gigaflops);
        const double top = std::max(fastest.gigaflops, plot.series.back().points.back().y());
        plot.y.range = {slowest.gigaflops / 1.6, top * 1.4};
        plot.x.range = {plot.series.back().points.front().x(), plot.series.back().points.back().x()};
    }
    setPlot(std::move(plot));
}

XySeries RooflineChart::roofSeries(Roofs given) const {
    const auto origin = [](double roof) { return roof > 0 ? tr("given") : tr("best seen"); };
    XySeries roof{
        tr("Roofs: %1 GB/s (%2) and %3 GFLOP/s (%4)")
            .arg(toQString(formatNumber(roofs_.gigabytesPerSecond)), origin(given.gigabytesPerSecond),
                 toQString(formatNumber(roofs_.gigaflops)), origin(given.gigaflops)),
        mutedTextColor()};
    const double ridge = roofs_.gigaflops / roofs_.gigabytesPerSecond;
    for (const double intensity : {std::min(operators().front().intensity, ridge) / 2, ridge,
                                   std::max(operators().back().intensity, ridge) * 2}) {
        roof.points.emplace_back(intensity, roofs_.at(intensity));
    }
    return roof;
}

void RooflineChart::highlight(const Subject& selection) {
    selection_ = selection;
    update();
}

bool RooflineChart::isHighlighted(const RatedOperator& op) const {
    if (!selection_.operators.empty()) {
        return std::ranges::binary_search(selection_.operators, op.op);
    }
    const OperatorInfo& info = content_.catalog->operators[op.op];
    const bool isCall =
        selection_.op && content_.catalog->operators[*selection_.op].kind == OperatorKind::Delegate;
    if (selection_.op && !isCall) {
        return selection_.op == op.op;
    }
    return selection_.instruction ? selection_.instruction == info.instruction
                                  : (selection_.module || selection_.opType || selection_.moduleClass) &&
                                        covers(*content_.catalog, selection_, info);
}

double RooflineChart::radiusOf(const RatedOperator& op) const {
    const double share = content_.run.count > 0 ? op.mean.count / content_.run.count : 0;
    return std::max(kWholeRunRadius * std::sqrt(std::min(share, 1.0)), kRooflineDotRadius);
}

QString RooflineChart::nameOf(const RatedOperator& op) const {
    const OperatorInfo& info = content_.catalog->operators[op.op];
    const std::string& path = content_.catalog->modules[info.module].path;
    return toQString(printable(path.empty() ? info.op + callSuffix(info) : path));
}

const RatedOperator* RooflineChart::operatorAt(QPoint point) const {
    constexpr double kSlack = 4;
    const RatedOperator* nearest = nullptr;
    double least = HUGE_VAL;
    for (const RatedOperator& op : operators()) {
        const double distance = QLineF(centreOf(op), point).length();
        if (distance <= radiusOf(op) + kSlack && distance < least) {
            nearest = &op;
            least = distance;
        }
    }
    return nearest;
}

std::optional<Subject> RooflineChart::subjectAt(QPoint point) const {
    const RatedOperator* op = operatorAt(point);
    return op != nullptr ? std::optional(subjectOf(*content_.catalog, content_.method, op->op))
                         : std::nullopt;
}

QString RooflineChart::describe(QPoint point) const {
    const RatedOperator* op = operatorAt(point);
    if (op == nullptr) {
        return {};
    }
    return tr("%1\n%2, median %3\n%4 GFLOP/s, %5 of the limit that the roof sets\n%6 operations for each "
              "byte")
        .arg(nameOf(*op), toQString(printable(content_.catalog->operators[op->op].op)),
             toQString(formatDuration(op->median, content_.scale)), toQString(formatNumber(op->gigaflops)),
             toQString(formatShare(op->gigaflops / roofs_.at(op->intensity))),
             toQString((op->intensityIsEstimated ? "≈" : "") + formatNumber(op->intensity)));
}

void RooflineChart::draw(QPainter& painter) {
    XyChart::draw(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const RatedOperator& op : operators()) {
        if (const double radius = radiusOf(op); radius > kRooflineDotRadius) {
            const OperatorInfo& info = content_.catalog->operators[op.op];
            QColor color = operatorColor(info.kind, info.backend);
            painter.setPen(color);
            color.setAlphaF(0.3F);
            painter.setBrush(color);
            painter.drawEllipse(centreOf(op), radius, radius);
        }
    }
    drawNames(painter);
    // More rings than this would only cover the chart.
    int ringsLeft = 500;
    for (auto op = operators().begin(); op != operators().end() && ringsLeft > 0; ++op) {
        if (isHighlighted(*op)) {
            ringPoint(painter, centreOf(*op));
            --ringsLeft;
        }
    }
}

/// Of the costliest operators, those whose name has room beside or below their disc.
void RooflineChart::drawNames(QPainter& painter) const {
    std::vector<RatedOperator> costliest(std::min<std::size_t>(operators().size(), 40));
    std::ranges::partial_sort_copy(operators(), costliest, std::greater{}, &RatedOperator::mean,
                                   &RatedOperator::mean);
    std::vector<QRectF> taken;
    for (const RatedOperator& op : costliest) {
        const QPointF corner(radiusOf(op), radiusOf(op));
        taken.emplace_back(centreOf(op) - corner, centreOf(op) + corner);
    }
    painter.setPen(palette().text().color());
    for (std::size_t rank = 0; rank < costliest.size(); ++rank) {
        const QString name = nameOf(costliest[rank]);
        const QRectF disc = taken[rank];
        const QSizeF size = fontMetrics().size(Qt::TextSingleLine, name);
        for (const QPointF corner : {QPointF(disc.right() + 3, disc.center().y() - size.height() / 2),
                                     QPointF(disc.center().x() - size.width() / 2, disc.bottom() + 1)}) {
            const QRectF box(corner, size);
            if (QRectF(dataArea()).contains(box) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                painter.drawText(box, Qt::TextSingleLine, name);
                taken.push_back(box);
                break;
            }
        }
    }
}

void RooflineChart::keyPressEvent(QKeyEvent* event) {
    const auto selected =
        std::ranges::find_if(operators(), [&](const RatedOperator& op) { return op.op == selection_.op; });
    const std::optional<std::size_t> current =
        selected == operators().end() ? std::nullopt
                                      : std::optional<std::size_t>(selected - operators().begin());
    if (const std::optional<std::size_t> next = itemAfterKey(current, operators().size(), *event)) {
        emit chosen(subjectOf(*content_.catalog, content_.method, operators()[*next].op));
    } else {
        XyChart::keyPressEvent(event);
    }
}

void RooflineChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<Subject> subject = subjectAt(event->pos())) {
        emit chosen(*subject);
    }
}

}  // namespace etscope
