#include "views/charts/flame_graph.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/display/charts/module_labels.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"
#include "views/charts/drawing.h"
#include "views/charts/navigation.h"
#include "views/charts/time_parts.h"
#include "views/table/named_text.h"
#include "views/theme/colors.h"
#include "views/theme/row_color.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr double kDeepestFlameZoom = 1e-6;
constexpr std::string_view kFlameCost = "per_run";

Legend flameLegend(const std::vector<TimePart>& parts) {
    Legend legend{{QObject::tr("Modules"), {neutralColor()}}};
    for (const NamedTime& part : namedParts(parts)) {
        legend.push_back({part.name, part.fill});
    }
    return legend;
}

}  // namespace

FlameGraph::FlameGraph(const QString& title, QWidget* parent) : Chart(title, parent) {
    setAccessibleDescription(tr("Arrow keys choose a box, Enter zooms to it and Escape shows all."));
}

void FlameGraph::setTree(FlameTree tree, std::vector<FlameBox> boxes) {
    tree_ = std::move(tree.listing);
    words_ = toQString(tree.search).simplified();
    boxes_ = std::move(boxes);
    const Viewport before = std::exchange(whole_, {0, 0});
    levels_ = 0;
    found_.clear();
    for (const FlameBox& box : boxes_) {
        whole_.to = std::max(whole_.to, box.to);
        levels_ = std::max(levels_, box.depth + 1);
        found_.push_back(!words_.isEmpty() && tree.found[box.row]);
    }
    legend_ = flameLegend(tree.parts);
    measureLegend();
    view_ = whole_ == before ? view_ : whole_;
    highlight(Subject(highlighted_), several_);
    updateGeometry();
}

void FlameGraph::highlight(const Subject& subject, SelectedOperators several) {
    several_ = std::move(several);
    const bool isAnother = std::exchange(highlighted_, subject) != subject;
    const auto box = std::ranges::find(boxes_, rowFor(tree_, subject), &FlameBox::row);
    current_ = box == boxes_.end() ? std::nullopt : std::optional<std::size_t>(box - boxes_.begin());
    if (isAnother && current_ && (box->to <= view_.from || box->from >= view_.to)) {
        setView(view_.showing({box->from, box->to}));
    }
    update();
}

QRect FlameGraph::boxOf(const std::string& name) const {
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
        if (nameOf(box) == name) {
            return rectOf(box);
        }
    }
    return {};
}

std::optional<Subject> FlameGraph::subjectAt(QPoint point) const {
    const std::optional<std::size_t> box = boxAt(point);
    return box ? std::optional(subjectOf(*box)) : std::nullopt;
}

QString FlameGraph::summary() const {
    if (words_.isEmpty()) {
        return view_ == whole_ ? tr("Width is time. Double-click a box to zoom in")
                               : tr("Double-click the top box to see all");
    }
    const double cost = coveredCost(boxes_, found_);
    return cost == 0 ? tr("Nothing matches “%1”").arg(words_)
                     : tr("Boxes that match “%1” take %2, %3 of the total")
                           .arg(words_, toQString(formatDuration({cost}, tree_.head().scale)),
                                toQString(formatShare(cost / whole_.length())));
}

QString FlameGraph::describe(QPoint point) const {
    const std::optional<std::size_t> box = boxAt(point);
    if (!box) {
        return {};
    }
    const std::string title = moduleTitle(nameOf(*box));
    const Row row = rowOf(*box);
    QString text = toQString(title);
    for (std::size_t column = 0; column < tree_.head().columns.size(); ++column) {
        const std::string cell = displayText(tree_.head(), row, column);
        if (cell != title && !tree_.head().columns[column].detail && !cell.empty()) {
            text += toQString("\n" + tree_.head().columns[column].title + ": " + cell);
        }
    }
    for (const Mark& mark : row.marks) {
        const QString line = "\n" + toQString(markSign(mark.kind)) + " " + toQString(mark.reason);
        text += text.contains(line) ? "" : line;
    }
    return text;
}

QSize FlameGraph::minimumSizeHint() const {
    const int lines = std::clamp(levels_, 3, 8) + 1;
    return {fontMetrics().averageCharWidth() * 24, lines * (fontMetrics().height() + 1) + 2 * kChartPadding};
}

QSize FlameGraph::sizeHint() const {
    const int lines = std::clamp(levels_, 4, 12) + 1;
    return {fontMetrics().averageCharWidth() * 60, lines * (fontMetrics().height() + 8) + 2 * kChartPadding};
}

void FlameGraph::draw(QPainter& painter) {
    const std::vector<std::size_t> seen = seenBoxes();
    for (const std::size_t box : seen) {
        if (const QRect rect = rectOf(box); !rect.isEmpty()) {
            const QColor color = colorOf(box);
            painter.fillRect(rect.adjusted(0, 0, rect.width() > 1 ? -1 : 0, -1), color);
            if (std::min(rect.width(), rect.height()) >= fontMetrics().height() - 1) {
                drawLabel(painter, box, color);
            }
        }
    }
    painter.setFont(font());
    for (const std::size_t box : seen) {
        if (isOutlined(box)) {
            outlineBox(painter, rectOf(box).adjusted(0, 0, -1, -1));
        }
    }
    drawLegend(painter, legend_, area().bottomLeft() + QPoint(0, 3), area().width());
    const QRect footer(kChartPadding, height() - kChartPadding - fontMetrics().height() + 3, area().width(),
                       fontMetrics().height());
    painter.setPen(words_.isEmpty() ? mutedTextColor() : palette().text().color());
    painter.drawText(footer, Qt::TextSingleLine,
                     fontMetrics().elidedText(summary(), Qt::ElideMiddle, footer.width()));
}

void FlameGraph::keyPressEvent(QKeyEvent* event) {
    const double anchor =
        current_ ? view_.fractionOf((boxes_[*current_].from + boxes_[*current_].to) / 2) : 0;
    if (const auto view = afterKey(view_, *event, std::clamp(anchor, 0.0, 1.0))) {
        setView(*view);
    } else if (const auto box =
                   event->modifiers().testFlag(Qt::AltModifier) ? std::nullopt : neighbour(event->key())) {
        setView(view_.showing({boxes_[*box].from, boxes_[*box].to}));
        choose(*box);
    } else if (current_ && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        setView({boxes_[*current_].from, boxes_[*current_].to});
    } else if (event->key() == Qt::Key_Escape && view_ != whole_) {
        setView(whole_);
    } else {
        Chart::keyPressEvent(event);
    }
}

void FlameGraph::mousePressEvent(QMouseEvent* event) {
    if (const auto box = boxAt(event->pos())) {
        choose(*box);
    }
}

void FlameGraph::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto box = boxAt(event->pos());
    setView(box ? Viewport{boxes_[*box].from, boxes_[*box].to} : whole_);
}

void FlameGraph::resizeEvent(QResizeEvent* /*event*/) {
    measureLegend();
}

void FlameGraph::measureLegend() {
    legendHeight_ = legendHeight(legend_, fontMetrics(), width() - 2 * kChartPadding) + 3;
}

void FlameGraph::wheelEvent(QWheelEvent* event) {
    setView(afterWheel(view_, *event, (event->position().x() - area().left()) / area().width()));
}

std::string FlameGraph::nameOf(std::size_t box) const {
    const Cell cell = cellOf(box, isOperator(box) ? "op" : "module");
    const auto* name = std::get_if<std::string>(&cell);
    return name != nullptr ? *name : std::string();
}

void FlameGraph::drawLabel(QPainter& painter, std::size_t box, const QColor& background) const {
    const std::size_t costColumn = tree_.head().columnIndex(kFlameCost);
    const Row row = rowOf(box);
    QFont labelFont = font();
    labelFont.setItalic(isInferred(row, costColumn) || isInferred(row, tree_.head().columnIndex("module")));
    painter.setFont(labelFont);

    const std::string name = nameOf(box);
    std::vector<std::string> labels{row.subject.method};
    if (row.subject.op) {
        labels = {name, std::string(shortOperatorTitle(name))};
    } else if (const std::optional<std::size_t> parent = boxes_[box].parent) {
        labels = moduleLabels(nameOf(*parent), name, textNamed(tree_.head(), row, "class"));
    }
    QStringList names;
    for (const std::string& label : labels) {
        names += toQString(printable(label));
    }
    labelArea(painter, rectOf(box), names, toQString(briefText(tree_.head(), row, costColumn)), background);
}

bool FlameGraph::isOutlined(std::size_t box) const {
    if (current_) {
        return box == current_;
    }
    const auto holds = [&](std::string_view column, const std::optional<std::string>& wanted) {
        return wanted && cellOf(box, column) == Cell(*wanted);
    };
    return several_.holds(subjectOf(box)) || holds("class", highlighted_.moduleClass) ||
           holds("op", highlighted_.opType);
}

QColor FlameGraph::colorOf(std::size_t box) const {
    const QColor base = palette().base().color();
    if (!words_.isEmpty() && !found_[box]) {
        return blend(base, neutralColor(), 0.15);
    }
    if (isOperator(box)) {
        return rowColor(tree_.head(), rowOf(box));
    }
    // The more of the whole it takes, the stronger.
    const double share = (boxes_[box].to - boxes_[box].from) / whole_.length();
    return blend(base, neutralColor(), words_.isEmpty() ? 0.3 + 0.7 * std::sqrt(share) : 1);
}

QRect FlameGraph::area() const {
    return rect().adjusted(kChartPadding, kChartPadding, -kChartPadding,
                           -kChartPadding - fontMetrics().height() - legendHeight_);
}

std::pair<int, int> FlameGraph::columnsOf(std::size_t box, const QRect& room) const {
    const auto column = [&](double position) {
        return room.left() + qRound(std::clamp(view_.fractionOf(position), 0.0, 1.0) * room.width());
    };
    return {column(boxes_[box].from), column(boxes_[box].to)};
}

std::vector<std::size_t> FlameGraph::seenBoxes() const {
    const QRect room = area();
    std::vector<std::size_t> seen;
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
        if (const auto [left, right] = columnsOf(box, room); left < right) {
            seen.push_back(box);
        }
    }
    return seen;
}

QRect FlameGraph::rectOf(std::size_t box) const {
    const QRect room = area();
    const int rowHeight = std::clamp(room.height() / levels_, 3, 4 * fontMetrics().height());
    const auto [left, right] = columnsOf(box, room);
    const int top = boxes_[box].depth * rowHeight;
    return {left, room.top() + top, right - left,
            isOperator(box) ? std::max(room.height() - top, rowHeight) : rowHeight};
}

std::optional<std::size_t> FlameGraph::boxAt(QPoint point) const {
    for (const std::size_t box : seenBoxes()) {
        if (rectOf(box).contains(point)) {
            return box;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> FlameGraph::neighbour(int key) const {
    if (isEmpty() || key < Qt::Key_Left || key > Qt::Key_Down) {
        return std::nullopt;
    }
    if (!current_) {
        return 0;
    }
    const std::size_t box = *current_;
    if (key == Qt::Key_Up) {
        return boxes_[box].parent.value_or(box);
    }
    if (key == Qt::Key_Down) {
        const auto child = std::ranges::find(boxes_, current_, &FlameBox::parent);
        return child == boxes_.end() ? box : child - boxes_.begin();
    }
    // Boxes come level by level, each from left to right.
    const std::size_t beside = key == Qt::Key_Left ? box - 1 : box + 1;
    return beside < boxes_.size() && boxes_[beside].depth == boxes_[box].depth ? beside : box;
}

void FlameGraph::choose(std::size_t box) {
    current_ = box;
    highlighted_ = subjectOf(box);
    update();
    emit chosen(Subject(highlighted_));
}

void FlameGraph::setView(Viewport view) {
    if (!isEmpty()) {
        view_ = view.length() >= whole_.length() ? whole_
                                                 : view.confined(whole_, whole_.length() * kDeepestFlameZoom);
        update();
    }
}

}  // namespace etscope
