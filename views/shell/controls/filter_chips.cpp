#include "views/shell/controls/filter_chips.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>
#include <algorithm>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "views/theme/colors.h"
#include "views/theme/icons.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

class Chip : public QAbstractButton {
public:
    explicit Chip(const QString& label) : label_(label) {
        setObjectName("chip");
        setAccessibleName(tr("Remove the filter: %1").arg(label));
        setToolTip(plainToolTip(accessibleName()));
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance(label_) + kPadding + kCross + 8, fontMetrics().height() + 7};
    }

private:
    static constexpr int kPadding = 10;
    static constexpr int kCross = 14;

    void paintEvent(QPaintEvent* /*event*/) override {
        const QColor accent = palette().color(QPalette::Highlight);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(accent) : QPen(Qt::NoPen));
        painter.setBrush(blend(palette().color(QPalette::Base), accent, underMouse() ? 0.35 : 0.2));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), height() / 2.0,
                                height() / 2.0);
        painter.setPen(palette().color(QPalette::Text));
        const QRect text = rect().adjusted(kPadding, 0, -kCross - 6, 0);
        painter.drawText(text, Qt::AlignVCenter,
                         fontMetrics().elidedText(label_, Qt::ElideMiddle, text.width()));
        themedIcon("close").paint(&painter, QRect(text.right() + 2, (height() - kCross) / 2, kCross, kCross));
    }

    QString label_;
};

}  // namespace

FilterChips::FilterChips(WindowState& windowState) : windowState_(windowState), chips_(new QHBoxLayout) {
    auto* clear = new QToolButton;
    clear->setText(tr("Clear all"));
    clear->setAutoRaise(true);
    QLabel* lead = mutedLabel(tr("Filters"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 10, 5);
    layout->addWidget(lead);
    layout->addLayout(chips_);
    layout->addWidget(clear);
    layout->addStretch();
    hide();
    connect(clear, &QToolButton::clicked, &windowState, &WindowState::clearFilters);
    // Queued, since a chip's own click leads here and deletes it.
    connect(&windowState, &WindowState::filterChanged, this, &FilterChips::rebuild, Qt::QueuedConnection);
}

void FilterChips::addChip(const QString& text, const std::function<void(Filter&)>& remove) {
    auto* chip = new Chip(text);
    chip->setMinimumWidth(60);
    connect(chip, &Chip::clicked, this, [this, remove] { windowState_.editFilter(remove); });
    chips_->addWidget(chip);
}

void FilterChips::rebuild() {
    constexpr std::size_t kLongest = 90;
    const auto brief = [](const std::string& text) {
        return toQString(shortened(printable(text), kLongest));
    };
    std::ranges::for_each(findChildren<QAbstractButton*>("chip"), discard);
    const Filter& now = windowState_.filter();
    if (now.skip > 0) {
        addChip(
            tr("Without %1").arg(toQString(formatCount(static_cast<std::int64_t>(now.skip), "warm-up run"))),
            [](Filter& filter) { filter.skip = 0; });
    }
    if (now.runs) {
        addChip(tr("Only the runs in blocks %1").arg(brief(now.runs->text())),
                [](Filter& filter) { filter.runs.reset(); });
    }
    if (now.module) {
        addChip(tr("Only in %1").arg(brief(moduleTitle(*now.module))),
                [](Filter& filter) { filter.module.reset(); });
    }
    if (now.backend) {
        addChip(now.backend->empty() ? tr("Only outside delegates")
                                     : tr("Only on %1").arg(brief(backendTitle(*now.backend))),
                [](Filter& filter) { filter.backend.reset(); });
    }
    if (!now.text.empty()) {
        addChip(tr("Contains “%1”").arg(brief(now.text)), [](Filter& filter) { filter.text.clear(); });
    }
    setVisible(chips_->count() > 0);
}

void FilterChips::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(0, height() - 1, width(), 1, ruleColor());
}

}  // namespace etscope
