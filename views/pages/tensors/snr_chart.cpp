#include "views/pages/tensors/snr_chart.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"
#include "views/charts/navigation.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

SnrChart::SnrChart(QWidget* parent) : XyChart(tr("SNR through the model"), parent) {
    setEmptyText(tr("No tensor could be matched with one to compare it with."));
}

void SnrChart::setComparison(const TensorComparison& comparison) {
    constexpr double kGapDecibels = 10;
    table_ = comparison.table;
    std::vector<double> ratios;
    double lowest = 0;
    double highest = 0;
    for (const Row& row : table_.rows) {
        ratios.push_back(numberIn(table_.cell(row, "snr_db")).value_or(-HUGE_VAL));
        if (std::isfinite(ratios.back())) {
            lowest = std::min(lowest, ratios.back());
            highest = std::max(highest, ratios.back());
        }
    }
    XySeries measured{{}, neutralColor(), XySeries::Style::Points};
    XySeries equal{tr("identical: infinite SNR"), seriesColor(2), XySeries::Style::Points};
    XySeries broken{tr("NaN, infinite or all zero"), severityColor(Severity::Error), XySeries::Style::Points};
    points_.clear();
    current_ = rowFor(table_, selection_);
    for (const double ratio : ratios) {
        points_.emplace_back(static_cast<double>(points_.size() + 1),
                             std::clamp(ratio, lowest - kGapDecibels, highest + kGapDecibels));
        XySeries& infinite = ratio > 0 ? equal : broken;
        (std::isfinite(ratio) ? measured : infinite).points.push_back(points_.back());
    }
    XyPlot content{.x = {.title = tr("Compared tensors, in execution order"), .wholeNumbers = true},
                   .y = {.title = tr("SNR, dB (higher is closer)"), .wholeNumbers = true},
                   .series = {{{}, neutralColor(), XySeries::Style::Line, points_}, measured, equal, broken}};
    for (std::size_t row = 0; row < points_.size() && !comparison.largestLosses.empty(); ++row) {
        if (table_.cell(table_.rows[row], "tensor") == toCell(comparison.largestLosses.front())) {
            content.rule = {Qt::Vertical, points_[row].x(),
                            tr("most error is added at %1").arg(placeOf(row))};
        }
    }
    setPlot(std::move(content));
}

void SnrChart::highlight(const Subject& selection) {
    selection_ = selection;
    if (!current_ || table_.rows[*current_].subject != selection) {
        current_ = rowFor(table_, selection);
    }
    update();
}

QString SnrChart::placeOf(std::size_t row) const {
    const std::optional<std::string>& module = table_.rows[row].subject.module;
    return toQString(module && !module->empty()
                         ? *module
                         : displayText(table_, table_.rows[row], table_.columnIndex("op")));
}

std::optional<std::size_t> SnrChart::rowAt(QPoint point) const {
    if (points_.empty() || !dataArea().contains(point)) {
        return std::nullopt;
    }
    return std::clamp<std::int64_t>(std::llround(valueAt(point).x()), 1, std::ssize(points_)) - 1;
}

std::optional<Subject> SnrChart::subjectAt(QPoint point) const {
    const std::optional<std::size_t> row = rowAt(point);
    return row ? std::optional(table_.rows[*row].subject) : std::nullopt;
}

QString SnrChart::describe(QPoint point) const {
    const std::optional<std::size_t> row = rowAt(point);
    if (!row) {
        return {};
    }
    const auto text = [&](const char* column) {
        return toQString(displayText(table_, table_.rows[*row], table_.columnIndex(column)));
    };
    return tr("%1, %2\nSNR %3 dB").arg(placeOf(*row), text("shape"), text("snr_db"));
}

void SnrChart::draw(QPainter& painter) {
    XyChart::draw(painter);
    if (current_) {
        ringPoint(painter, pixelOf(points_[*current_]));
    }
}

void SnrChart::keyPressEvent(QKeyEvent* event) {
    if (const std::optional<std::size_t> row = itemAfterKey(current_, points_.size(), *event)) {
        choose(*row);
    } else {
        XyChart::keyPressEvent(event);
    }
}

void SnrChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> row = rowAt(event->pos())) {
        choose(*row);
    }
}

void SnrChart::choose(std::size_t row) {
    current_ = row;
    update();
    emit chosen(table_.rows[row].subject);
}

}  // namespace etscope
