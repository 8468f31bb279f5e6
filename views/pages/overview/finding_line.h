#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "model/records/diagnostic.h"

class QBoxLayout;

namespace etscope {

/// A sentence beside a coloured stripe, with buttons that act on it. More may stand below it.
class FindingLine : public QWidget {
public:
    FindingLine(Severity severity, const QString& text, bool isBold = false);

    void addLink(const QString& text, const std::function<void()>& follow);
    /// Takes ownership of `body`, and adds a button that opens and closes it. `opened` is called when the
    /// user opens it.
    void addBody(QWidget* body, bool isOpen, const std::function<void()>& opened);
    /// What its menu copies, if more than the sentence.
    void setCopiedText(const QString& text) { copied_ = text; }

private:
    QString text_;
    QString copied_;
    QBoxLayout* heading_;
    QBoxLayout* column_;
};

/// A line must not end between a number and its unit.
QString keepingUnits(QString text);

}  // namespace etscope
