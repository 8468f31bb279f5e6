#include "views/widgets/empty_state.h"

#include <QBoxLayout>

#include "views/widgets/labels.h"

namespace etscope {

EmptyState::EmptyState(QWidget* content, QWidget* parent)
    : QStackedWidget(parent), title_(headingLabel({}, 1.15)), advice_(mutedLabel()), code_(codeLabel()) {
    constexpr int kTextWidth = 620;
    title_->setAlignment(Qt::AlignHCenter);
    advice_->setAlignment(Qt::AlignHCenter);

    auto* text = new QWidget;
    text->setMaximumWidth(kTextWidth);
    auto* lines = new QVBoxLayout(text);
    lines->setSpacing(10);
    lines->addStretch(2);
    for (QLabel* label : {title_, advice_, code_}) {
        lines->addWidget(label);
    }
    lines->addStretch(3);

    auto* message = new QWidget;
    // Ignored, so that an explanation that is not shown does not size the content.
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* centred = new QHBoxLayout(message);
    centred->setContentsMargins({});
    centred->addWidget(text);
    addWidget(content);
    addWidget(message);
    setFocusProxy(content);
}

void EmptyState::explain(const Explanation& explanation) {
    title_->setText(explanation.title);
    advice_->setText(explanation.advice);
    code_->setText(explanation.code);
    code_->setVisible(!explanation.code.isEmpty());
    setCurrentIndex(1);
}

void EmptyState::showContent() {
    setCurrentIndex(0);
}

}  // namespace etscope
