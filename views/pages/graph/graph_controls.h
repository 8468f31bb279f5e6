// The row of options and buttons above the graph.
#pragma once

#include <QKeySequence>
#include <QWidget>

#include "views/pages/graph/graph_painter.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace etscope {

class GraphChart;

class GraphControls : public QWidget {
    Q_OBJECT

public:
    /// Its actions are the chart's too, for their keys and its menu.
    explicit GraphControls(GraphChart& chart, QWidget* parent = nullptr);

    GraphOptions options() const;
    GraphColors colors() const;
    /// Offers the measures that the picture has, and counts its matches.
    void follow(const GraphPicture& picture);

signals:
    void optionsChanged();
    void matchWanted(bool forward);

private:
    GraphChart& chart_;
    QComboBox* colors_;
    QCheckBox* helpers_;
    QCheckBox* neighbourhood_;
    QLabel* matches_;
    QWidget* search_ = nullptr;
};

}  // namespace etscope
