#pragma once

#include <QStackedWidget>
#include <QString>

class QLabel;

namespace etscope {

/// Why there is nothing to show, and what would change that. All plain text.
struct Explanation {
    QString title;
    QString advice;
    /// Code or a command line to copy. May be empty.
    QString code;
};

/// Shows its content, or an explanation in its place.
class EmptyState : public QStackedWidget {
    Q_OBJECT

public:
    /// Takes ownership of `content`, and starts by showing it.
    explicit EmptyState(QWidget* content, QWidget* parent = nullptr);

    void explain(const Explanation& explanation);
    void showContent();

private:
    QLabel* title_;
    QLabel* advice_;
    QLabel* code_;
};

}  // namespace etscope
