#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/display/charts/flame.h"
#include "model/display/charts/viewport.h"
#include "model/reports/derived/flame_tree.h"
#include "model/reports/table/subjects.h"
#include "views/charts/chart.h"
#include "views/charts/drawing.h"

namespace etscope {

/// Modules as nested boxes, the root on top, with their operators reaching down to the bottom. A click or an
/// arrow key chooses a box; a double click or Enter zooms to it, the wheel and W/A/S/D zoom and pan, and
/// Escape shows all again.
class FlameGraph : public Chart {
    Q_OBJECT

public:
    explicit FlameGraph(const QString& title, QWidget* parent = nullptr);

    /// The boxes that its search found stand out, and summary() states their share.
    /// `boxes` is layOutFlame() of its listing.
    void setTree(FlameTree tree, std::vector<FlameBox> boxes);
    /// Outlines the box of an operator or a module, or all of a type or a class, without emitting chosen().
    void highlight(const Subject& subject, SelectedOperators several = {});

    /// Where the first box of this module or operator is drawn. Empty when it is not in view.
    QRect boxOf(const std::string& name) const;
    std::optional<Subject> subjectAt(QPoint point) const override;
    /// The line below the boxes: what the search found, or how to zoom.
    QString summary() const;

    bool isEmpty() const override { return boxes_.empty(); }
    QString describe(QPoint point) const override;
    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A module's is slow to make, so the thousands of boxes without a label ask only for a part of it.
    Row rowOf(std::size_t box) const { return tree_.row(boxes_[box].row); }
    Subject subjectOf(std::size_t box) const { return tree_.subject(boxes_[box].row); }
    bool isOperator(std::size_t box) const { return tree_.op(boxes_[box].row).has_value(); }
    Cell cellOf(std::size_t box, std::string_view column) const {
        return tree_.cell(boxes_[box].row, tree_.head().columnIndex(column));
    }
    std::string nameOf(std::size_t box) const;
    void drawLabel(QPainter& painter, std::size_t box, const QColor& background) const;
    bool isOutlined(std::size_t box) const;
    QColor colorOf(std::size_t box) const;
    QRect area() const;
    /// The boxes that are at least a pixel wide, without the cost of rectOf() for the rest.
    std::vector<std::size_t> seenBoxes() const;
    std::pair<int, int> columnsOf(std::size_t box, const QRect& room) const;
    QRect rectOf(std::size_t box) const;
    std::optional<std::size_t> boxAt(QPoint point) const;
    std::optional<std::size_t> neighbour(int key) const;
    void choose(std::size_t box);
    void measureLegend();
    void setView(Viewport view);

    Listing tree_;
    Legend legend_;
    int legendHeight_ = 0;
    std::vector<FlameBox> boxes_;
    int levels_ = 0;
    Viewport whole_;
    Viewport view_;
    Subject highlighted_;
    SelectedOperators several_;
    std::optional<std::size_t> current_;
    QString words_;
    std::vector<bool> found_;
};

}  // namespace etscope
