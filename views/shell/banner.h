#pragma once

#include <QWidget>
#include <functional>

#include "model/records/diagnostic.h"

class QLabel;
class QPushButton;
class QToolButton;

namespace etscope {

/// A message across the top of the window, which waits without being in the way. Hidden at first.
class Banner : public QWidget {
    Q_OBJECT

public:
    struct Remedy {
        /// Empty when there is none.
        QString label;
        std::function<void()> apply;
    };

    explicit Banner(const QString& name);

    /// `waiting` counts the messages that will follow when this one is dismissed.
    void tell(Severity severity, const QString& text, Remedy remedy = {}, int waiting = 0);

signals:
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity severity_ = Severity::Info;
    std::function<void()> apply_;
    QLabel* text_;
    QPushButton* remedy_;
    QToolButton* close_;
};

}  // namespace etscope
