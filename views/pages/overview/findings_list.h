#pragma once

#include <QFrame>
#include <vector>

#include "model/queries/advice/advice.h"
#include "model/queries/findings/findings.h"
#include "views/state/window_state.h"

namespace etscope {

/// The advice, the first about time opened, and then what else stands out. Each leads to its rows.
class FindingsList : public QFrame {
    Q_OBJECT

public:
    explicit FindingsList(WindowState& windowState, QWidget* parent = nullptr);

    void setFindings(const std::vector<Advice>& advice, const std::vector<Finding>& findings);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Shows as much of each piece of code as the window's height allows.
    void fitCode();
    QWidget* lineOfRuns(const Advice& advice);
    QWidget* lineOfChange(const Advice& advice, bool isOpen);

    WindowState& windowState_;
    QWidget* lines_ = nullptr;
};

}  // namespace etscope
