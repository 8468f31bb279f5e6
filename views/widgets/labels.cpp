#include "views/widgets/labels.h"

#include <QFontDatabase>
#include <QHash>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "views/widgets/text_fit.h"

namespace etscope {
namespace {

/// One line where there is room, and else several, even if its text is one long name.
class WrappingLabel : public QLabel {
public:
    explicit WrappingLabel(const QString& text) {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setText(text);
    }

    QSize minimumSizeHint() const override { return {widthUpTo(12), heightForWidth(QWIDGETSIZE_MAX)}; }
    QSize sizeHint() const override { return {widthUpTo(100), heightForWidth(widthUpTo(100))}; }

    int heightForWidth(int width) const override {
        return static_cast<int>(linesWithin(width).size()) * fontMetrics().height() +
               contentsMargins().top() + contentsMargins().bottom();
    }

private:
    int widthUpTo(int characters) const {
        return std::min(fontMetrics().horizontalAdvance(text()),
                        characters * fontMetrics().averageCharWidth()) +
               contentsMargins().left() + contentsMargins().right();
    }

    QStringList linesWithin(int width) const {
        constexpr qsizetype kMostWidths = 16;
        if (std::pair now(text(), font()); now != wrapped_ || linesByRoom_.size() > kMostWidths) {
            wrapped_ = std::move(now);
            linesByRoom_.clear();
        }
        const int room = width - contentsMargins().left() - contentsMargins().right();
        QStringList& lines = linesByRoom_[room];
        if (lines.empty()) {
            lines = wrapText(text(), withinWidth(fontMetrics(), room));
        }
        return lines;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(contentsRect(), static_cast<int>(alignment().toInt()),
                                linesWithin(width()).join('\n'));
    }

    /// Kept, since a layout asks for the same few widths many times.
    mutable std::pair<QString, QFont> wrapped_;
    mutable QHash<int, QStringList> linesByRoom_;
};

}  // namespace

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* wrappingLabel(const QString& text) {
    return new WrappingLabel(text);
}

QLabel* headingLabel(const QString& text, double scale) {
    QLabel* label = wrappingLabel(text);
    QFont font = label->font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

QLabel* mutedLabel(const QString& text) {
    QLabel* label = wrappingLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* selectableLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    // A long path must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QLabel* codeLabel(const QString& text) {
    QLabel* label = selectableLabel(text);
    label->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    label->setAccessibleName(QObject::tr("Code to copy"));
    label->setBackgroundRole(QPalette::AlternateBase);
    label->setAutoFillBackground(true);
    label->setMargin(10);
    return label;
}

}  // namespace etscope
