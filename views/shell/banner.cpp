#include "views/shell/banner.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <utility>

#include "views/theme/colors.h"
#include "views/theme/icons.h"
#include "views/widgets/labels.h"

namespace etscope {

Banner::Banner(const QString& name)
    : text_(selectableLabel()), remedy_(new QPushButton), close_(new QToolButton) {
    setObjectName(name);
    close_->setIcon(themedIcon("close"));
    close_->setAutoRaise(true);
    close_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    close_->setAccessibleName(tr("Dismiss"));
    close_->setToolTip(tr("Dismiss"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(34, 4, 6, 5);
    layout->addWidget(text_, 1);
    layout->addWidget(remedy_);
    layout->addWidget(close_);
    hide();

    connect(remedy_, &QPushButton::clicked, this, [this] {
        // A copy, since a remedy may lead to another message.
        const std::function<void()> apply = apply_;
        apply();
    });
    connect(close_, &QToolButton::clicked, this, [this] {
        hide();
        emit dismissed();
    });
}

void Banner::tell(Severity severity, const QString& text, Remedy remedy, int waiting) {
    severity_ = severity;
    text_->setText(text);
    remedy_->setText(remedy.label);
    remedy_->setVisible(!remedy.label.isEmpty());
    apply_ = std::move(remedy.apply);
    close_->setText(waiting > 0 ? tr("%1 more").arg(waiting) : QString());
    setAccessibleName(text);
    show();
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const QColor base = palette().color(QPalette::Base);
    QPainter painter(this);
    painter.fillRect(rect(), blend(base, severityColor(severity_), 0.13));
    painter.fillRect(0, height() - 1, width(), 1, blend(base, severityColor(severity_), 0.35));
    severityIcon(severity_).paint(&painter, QRect(10, height() / 2 - 8, 16, 16));
}

}  // namespace etscope
