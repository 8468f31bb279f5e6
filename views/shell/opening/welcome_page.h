#pragma once

#include <QScrollArea>

class QListWidget;

namespace etscope {

class Opener;

/// What the window shows while nothing is open.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    /// Each of `actions` becomes a button.
    WelcomePage(Opener& opener, const QList<QAction*>& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* recent_;
    QWidget* recentHeading_;
};

}  // namespace etscope
