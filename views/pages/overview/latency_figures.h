#pragma once

#include <QWidget>
#include <map>
#include <string>

#include "model/queries/runs/run_ends.h"
#include "model/reports/table/table.h"

class QLabel;

namespace etscope {

/// A method's row of the `methods` report in large type, the median first.
class LatencyFigures : public QWidget {
public:
    explicit LatencyFigures(QWidget* parent = nullptr);

    /// The table's first row is shown.
    void setReport(const Table& methods, bool countsFirstRun);
    /// Shown beside the first run.
    void setLoad(const std::optional<LoadTime>& load, const TimeScale& scale);

    void clear();

private:
    /// By column.
    std::map<std::string, QLabel*> values_;
    QLabel* firstTitle_ = nullptr;
    QLabel* load_ = nullptr;
    QLabel* loadTitle_ = nullptr;
};

}  // namespace etscope
