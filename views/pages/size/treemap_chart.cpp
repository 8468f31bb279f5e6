#include "views/pages/size/treemap_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/display/charts/treemap.h"
#include "views/charts/navigation.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

Fill treemapFill(const SizeNode& node) {
    return {!node.reader           ? overheadColor()
            : node.reader->empty() ? kernelColor()
                                   : backendColor(*node.reader),
            node.isCopy};
}

Legend treemapLegend(const std::vector<SizeNode>& nodes) {
    Legend legend;
    for (const SizeNode& node : nodes) {
        if (node.children.empty() && node.reader) {
            const QString reader =
                node.reader->empty() ? QObject::tr("CPU kernels") : toQString(backendTitle(*node.reader));
            addOnce(legend, {QObject::tr("Used by %1").arg(reader), {treemapFill(node).color}});
        }
    }
    addOnce(legend, {QObject::tr("Other"), {overheadColor()}});
    if (std::ranges::any_of(nodes, &SizeNode::isCopy)) {
        addOnce(legend, {QObject::tr("Seems to be stored twice"), {overheadColor(), true}});
    }
    return legend;
}

}  // namespace

TreemapChart::TreemapChart(const QString& title, QWidget* parent) : Chart(title, parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TreemapChart::setNodes(std::vector<SizeNode> nodes) {
    const std::string shown = shownRoot_ > 0 ? nodes_[shownRoot_].name : "";
    nodes_ = std::move(nodes);
    legend_ = treemapLegend(nodes_);
    setAccessibleDescription(spokenLegend(legend_));
    const auto again = std::ranges::find_if(
        nodes_, [&](const SizeNode& node) { return node.name == shown && !node.children.empty(); });
    zoomTo(again != nodes_.end() ? static_cast<std::size_t>(again - nodes_.begin()) : 0);
}

void TreemapChart::highlight(const Subject& subject) {
    highlighted_ = subject;
    if (current_ && nodes_[boxes_[*current_].node].subject.value_or(Subject()).module != subject.module) {
        current_.reset();
    }
    update();
}

QRect TreemapChart::boxOf(const std::string& name) const {
    const auto found =
        std::ranges::find_if(boxes_, [&](const Box& box) { return nodes_[box.node].name == name; });
    return found != boxes_.end() ? found->rect : QRect();
}

std::optional<Subject> TreemapChart::subjectAt(QPoint point) const {
    const std::optional<std::size_t> box = boxAt(point);
    return box ? nodes_[boxes_[*box].node].subject : std::nullopt;
}

QString TreemapChart::describe(QPoint point) const {
    const std::optional<std::size_t> box = boxAt(point);
    if (!box) {
        return {};
    }
    const SizeNode& node = nodes_[boxes_[*box].node];
    const double share = static_cast<double>(node.bytes) / static_cast<double>(nodes_.front().bytes);
    QStringList lines{toQString(node.name), toQString(formatBytes(node.bytes) + " · " + formatShare(share)),
                      toQString(node.detail)};
    lines << (node.inferred ? tr("Its layer is inferred from its shape, order or name.") : "");
    lines << (node.isCopy ? tr("Another weight seems to have the same bytes; see Duplicates.") : "");
    lines << (node.children.empty() ? ""
              : *box == 0           ? tr("Double-click to zoom out.")
                                    : tr("Double-click to zoom in."));
    lines.removeAll(QString(""));
    return lines.join('\n');
}

QSize TreemapChart::minimumSizeHint() const {
    return {10 * fontMetrics().height(), 6 * fontMetrics().height()};
}

void TreemapChart::draw(QPainter& painter) {
    for (const Box& box : boxes_) {
        drawBox(painter, box);
    }
    for (std::size_t index = 0; index < boxes_.size(); ++index) {
        const std::optional<Subject>& subject = nodes_[boxes_[index].node].subject;
        const bool isOfModule =
            subject && subject->module && highlighted_.module && !highlighted_.module->empty() &&
            (subject->module == highlighted_.module || foldRepeats(*subject->module) == highlighted_.module ||
             subject->module == foldRepeats(*highlighted_.module));
        if (current_ ? index == current_ : isOfModule) {
            outlineBox(painter, boxes_[index].rect);
        }
    }
    const int inner = width() - 2 * kChartPadding;
    drawLegend(painter, legend_, {kChartPadding, height() - legendHeight(legend_, fontMetrics(), inner) - 4},
               inner);
}

void TreemapChart::drawBox(QPainter& painter, const Box& box) const {
    const SizeNode& node = nodes_[box.node];
    if (box.node == 0) {
        return;
    }
    Fill fill = treemapFill(node);
    if (box.isOpen) {
        fill.color = blend(palette().base().color(), palette().text().color(), 0.1);
    }
    const QRect face = box.rect.adjusted(0, 0, box.rect.width() > 2 ? -1 : 0, box.rect.height() > 2 ? -1 : 0);
    fillBox(painter, face, fill);
    const int line = fontMetrics().height();
    if (box.isOpen) {
        painter.setPen(ruleColor());
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(face.adjusted(0, 0, -1, -1));
    }
    if (face.height() < line) {
        return;
    }
    const QString title =
        (node.inferred ? "~" : "") + toQString(box.node == shownRoot_ ? node.name : node.title);
    const QString size = toQString(formatBytes(node.bytes));
    const QRect first(face.left(), face.top() + 1, face.width(), line);
    labelArea(painter, box.isOpen ? first : face, {title}, size, fill.color);
}

void TreemapChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if ((key == Qt::Key_Escape || key == Qt::Key_Backspace) && shownRoot_ > 0) {
        zoomTo(key == Qt::Key_Escape ? 0 : nodes_[shownRoot_].parent);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && current_) {
        zoomAt(*current_);
    } else if (const auto next = itemAfterKey(current_, boxes_.size(), *event)) {
        choose(*next);
    } else {
        Chart::keyPressEvent(event);
    }
}

void TreemapChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> box = boxAt(event->pos())) {
        choose(*box);
    }
}

void TreemapChart::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> box = boxAt(event->pos())) {
        zoomAt(*box);
    }
}

void TreemapChart::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void TreemapChart::arrange() {
    boxes_.clear();
    current_.reset();
    const int inner = width() - 2 * kChartPadding;
    if (!isEmpty()) {
        place(shownRoot_,
              {kChartPadding, 2, inner, height() - legendHeight(legend_, fontMetrics(), inner) - 10});
    }
    update();
}

void TreemapChart::place(std::size_t node, const QRect& rect) {
    constexpr int kInset = 2;
    const int line = fontMetrics().height();
    const std::vector<std::size_t>& children = nodes_[node].children;
    const bool isOpen =
        node == shownRoot_ || (!children.empty() && rect.height() > 3 * line && rect.width() > 4 * line);
    boxes_.push_back({node, rect, isOpen});
    const QRect inside = node == 0 ? rect : rect.adjusted(kInset, line + kInset, -kInset, -kInset);
    if (!isOpen || inside.isEmpty()) {
        return;
    }
    std::vector<double> sizes(children.size());
    std::ranges::transform(children, sizes.begin(),
                           [&](std::size_t child) { return static_cast<double>(nodes_[child].bytes); });
    const QRectF area(inside);
    const std::vector<TreemapBox> placed =
        squarify(sizes, {area.left(), area.top(), area.width(), area.height()});
    for (std::size_t child = 0; child < children.size(); ++child) {
        const TreemapBox& box = placed[child];
        const QRect whole(QPoint(qRound(box.left), qRound(box.top)),
                          QPoint(qRound(box.left + box.width) - 1, qRound(box.top + box.height) - 1));
        if (!whole.isEmpty()) {
            place(children[child], whole);
        }
    }
}

std::optional<std::size_t> TreemapChart::boxAt(QPoint point) const {
    for (std::size_t box = boxes_.size(); box-- > 0;) {
        if (boxes_[box].node > 0 && boxes_[box].rect.contains(point)) {
            return box;
        }
    }
    return std::nullopt;
}

void TreemapChart::choose(std::size_t box) {
    current_ = box;
    update();
    if (const std::optional<Subject> subject = nodes_[boxes_[box].node].subject) {
        emit chosen(*subject);
    }
}

void TreemapChart::zoomAt(std::size_t box) {
    const std::size_t node = boxes_[box].node;
    zoomTo(node == shownRoot_ || nodes_[node].children.empty() ? nodes_[node].parent : node);
}

void TreemapChart::zoomTo(std::size_t node) {
    shownRoot_ = node;
    arrange();
}

}  // namespace etscope
