#pragma once

#include <QFrame>
#include <functional>
#include <vector>

#include "model/queries/findings/findings.h"
#include "model/records/diagnostic.h"
#include "views/state/window_state.h"

namespace etscope {

/// Each finding as a sentence, with a button that leads to its rows, and one for what it suggests.
class FindingsList : public QFrame {
    Q_OBJECT

public:
    explicit FindingsList(WindowState& windowState, QWidget* parent = nullptr);

    /// `isAmbiguous` adds one for runs that fit several methods.
    void setFindings(const std::vector<Finding>& findings, bool isAmbiguous);

private:
    struct Link {
        QString text;
        std::function<void()> follow;
    };

    std::vector<Link> linksOf(const Finding& finding);
    void addLine(Severity severity, const QString& text, const std::vector<Link>& links);

    WindowState& windowState_;
    QWidget* lines_ = nullptr;
};

}  // namespace etscope
