#pragma once

#include <optional>
#include <vector>

#include "model/reports/derived/size_tree.h"
#include "views/charts/chart.h"
#include "views/charts/drawing.h"

namespace etscope {

/// Bytes as nested boxes. A click or an arrow key chooses a box; a double click or Enter zooms into it, and
/// Escape or Backspace back out.
class TreemapChart : public Chart {
    Q_OBJECT

public:
    explicit TreemapChart(const QString& title, QWidget* parent = nullptr);

    /// Keeps the zoom if the new tree has a node of that name.
    void setNodes(std::vector<SizeNode> nodes);
    /// Outlines the boxes of the subject's module, without emitting chosen().
    void highlight(const Subject& subject);
    /// Empty when no box of this name is in view.
    QRect boxOf(const std::string& name) const;

    std::optional<Subject> subjectAt(QPoint point) const override;
    bool isEmpty() const override { return nodes_.empty() || nodes_.front().bytes == 0; }
    QString describe(QPoint point) const override;
    QSize minimumSizeHint() const override;

protected:
    void draw(QPainter& painter) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Box {
        std::size_t node = 0;
        QRect rect;
        /// It is large enough to show its children, below its title.
        bool isOpen = false;
    };

    void arrange();
    void place(std::size_t node, const QRect& rect);
    void drawBox(QPainter& painter, const Box& box) const;
    std::optional<std::size_t> boxAt(QPoint point) const;
    void choose(std::size_t box);
    void zoomAt(std::size_t box);
    void zoomTo(std::size_t node);

    std::vector<SizeNode> nodes_;
    /// Each before the boxes within it.
    std::vector<Box> boxes_;
    std::size_t shownRoot_ = 0;
    std::optional<std::size_t> current_;
    Subject highlighted_;
    Legend legend_;
};

}  // namespace etscope
