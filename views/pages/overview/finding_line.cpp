#include "views/pages/overview/finding_line.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QToolButton>

#include "views/theme/colors.h"
#include "views/widgets/labels.h"

namespace etscope {
namespace {

QWidget* severityStripe(Severity severity) {
    auto* stripe = new QWidget;
    stripe->setFixedWidth(3);
    stripe->setBackgroundRole(QPalette::Window);
    stripe->setAutoFillBackground(true);
    QPalette palette;
    palette.setColor(QPalette::Window, severityColor(severity));
    stripe->setPalette(palette);
    return stripe;
}

QToolButton* linkButton(const QString& text) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setCursor(Qt::PointingHandCursor);
    QPalette palette;
    palette.setColor(QPalette::ButtonText, palette.link().color());
    palette.setColor(QPalette::WindowText, palette.link().color());
    button->setPalette(palette);
    return button;
}

}  // namespace

FindingLine::FindingLine(Severity severity, const QString& text, bool isBold)
    : text_(text), copied_(text), heading_(new QHBoxLayout), column_(new QVBoxLayout) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(severityStripe(severity));
    row->addLayout(column_, 1);
    column_->setSpacing(2);
    column_->addLayout(heading_);
    heading_->addWidget(isBold ? headingLabel(keepingUnits(text)) : wrappingLabel(keepingUnits(text)), 1);

    auto* copy = new QAction(QObject::tr("&Copy This Finding"), this);
    connect(copy, &QAction::triggered, this, [this] { QGuiApplication::clipboard()->setText(copied_); });
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void FindingLine::addLink(const QString& text, const std::function<void()>& follow) {
    QToolButton* button = linkButton(text);
    button->setAccessibleDescription(text_);
    connect(button, &QToolButton::clicked, this, follow);
    heading_->addWidget(button);
}

void FindingLine::addBody(QWidget* body, bool isOpen, const std::function<void()>& opened) {
    column_->addWidget(body);
    QToolButton* button = linkButton({});
    button->setAccessibleDescription(text_);
    const auto setOpen = [body, button](bool open) {
        body->setHidden(!open);
        button->setText(open ? QObject::tr("Collapse") : QObject::tr("What to do"));
    };
    setOpen(isOpen);
    connect(button, &QToolButton::clicked, this, [body, setOpen, opened] {
        setOpen(body->isHidden());
        if (!body->isHidden()) {
            opened();
        }
    });
    heading_->addWidget(button);
}

QString keepingUnits(QString text) {
    return text.replace(QRegularExpression("(\\d) ([nµm]?s\\b)"), "\\1\u00A0\\2");
}

}  // namespace etscope
