#include "views/shell/controls/time_controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QRegularExpression>
#include <QToolButton>

#include "views/theme/icons.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr double kHertzPerMegahertz = 1e6;

QString unitSymbol(TimeUnit unit) {
    return unit == TimeUnit::Microseconds ? QString("µs") : toQString(nameOf(unit));
}

QString tickSummary(const TimeScale& scale) {
    if (scale.tickUnit() != TimeUnit::Cycles) {
        return QObject::tr("Tick: 1 %1").arg(unitSymbol(scale.tickUnit()));
    }
    return scale.clockHz ? QObject::tr("Tick: %1 MHz").arg(*scale.clockHz / kHertzPerMegahertz)
                         : QObject::tr("Tick: 1 cycle");
}

/// Qt's own drops a key that it does not expect and skips group separators, either of which makes 1.5
/// into 15. This one keeps what is typed, and takes it only if it is a number.
class RateBox : public QDoubleSpinBox {
public:
    RateBox() {
        // What is no number goes back to the last rate, and not to the digits that it began with.
        setKeyboardTracking(false);
        setDecimals(6);
        setMaximum(1e5);
        setSuffix(" MHz");
        setSpecialValueText(tr("Not known"));
    }

private:
    /// A point is the decimal point, as in all the window's figures. So is a comma, except between thousands
    /// where the locale writes them so.
    std::optional<double> rateIn(QString text) const {
        if (text == specialValueText()) {
            return 0;
        }
        text = text.remove(suffix().trimmed()).trimmed();
        const bool groups = locale().decimalPoint() != "," &&
                            text.contains(QRegularExpression(R"(^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)"));
        bool isNumber = false;
        const double rate = text.replace(",", groups ? "" : ".").toDouble(&isNumber);
        return isNumber && rate >= minimum() && rate <= maximum() ? std::optional(rate) : std::nullopt;
    }

    QValidator::State validate(QString& text, int& /*position*/) const override {
        return rateIn(text) ? QValidator::Acceptable : QValidator::Intermediate;
    }
    void fixup(QString& /*text*/) const override {}
    double valueFromText(const QString& text) const override { return rateIn(text).value_or(value()); }
    QString textFromValue(double value) const override {
        return QString::number(value, 'f', QLocale::FloatingPointShortest);
    }
};

class TickDialog : public QDialog {
public:
    TickDialog(const TimeScale& scale, QWidget* parent)
        : QDialog(parent), tick_(new QComboBox), rate_(new RateBox) {
        setWindowTitle(tr("The Device's Clock"));
        setAttribute(Qt::WA_DeleteOnClose);
        tick_->addItems({tr("a nanosecond"), tr("a microsecond"), tr("a millisecond"), tr("a second"),
                         tr("a CPU cycle")});
        tick_->setCurrentIndex(static_cast<int>(scale.tickUnit()));
        rate_->setValue(scale.clockHz.value_or(0) / kHertzPerMegahertz);
        rate_->setEnabled(countsCycles());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

        auto* form = new QFormLayout(this);
        form->addRow(
            mutedLabel(tr("An ETDump holds times as ticks of the device's clock, and does not say how long a "
                          "tick is. On phones and desktops it is a nanosecond. Most microcontrollers count "
                          "CPU cycles: give the clock rate to see those as time.")));
        form->addRow(tr("One &tick is"), tick_);
        form->addRow(tr("Clock &rate"), rate_);
        form->addRow(buttons);
        setMinimumWidth(420);
        resize(minimumWidth(), form->totalHeightForWidth(minimumWidth()));
        connect(tick_, &QComboBox::currentIndexChanged, this, [this] { rate_->setEnabled(countsCycles()); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    TimeScale appliedTo(TimeScale scale) const {
        rate_->interpretText();
        scale.tick = static_cast<TimeUnit>(tick_->currentIndex());
        scale.clockHz = countsCycles() && rate_->value() > 0
                            ? std::optional(rate_->value() * kHertzPerMegahertz)
                            : std::nullopt;
        return scale;
    }

private:
    bool countsCycles() const { return tick_->currentIndex() == static_cast<int>(TimeUnit::Cycles); }

    QComboBox* tick_;
    QDoubleSpinBox* rate_;
};

}  // namespace

TimeControls::TimeControls(WindowState& windowState)
    : windowState_(windowState), unit_(new QComboBox), tick_(new QToolButton) {
    unit_->setObjectName("unit");
    unit_->setAccessibleName(tr("Unit"));
    unit_->setToolTip(tr("The unit that times are shown and exported in"));
    unit_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    tick_->setObjectName("tick");
    tick_->setIcon(themedIcon("clock"));
    tick_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tick_->setAutoRaise(true);
    tick_->setToolTip(
        tr("How long one tick of the device's clock is. Change it if the times come from a microcontroller"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(unit_);
    layout->addWidget(tick_);

    connect(&windowState, &WindowState::profileChanged, this, &TimeControls::follow);
    connect(tick_, &QToolButton::clicked, this, &TimeControls::askForTick);
    connect(unit_, &QComboBox::activated, this, [this] {
        TimeScale scale = windowState_.timeScale();
        scale.unit = enumNamed<TimeUnit>(unit_->currentData().toString().toStdString());
        apply(scale);
    });
    follow();
}

void TimeControls::follow() {
    const TimeScale& scale = windowState_.timeScale();
    unit_->clear();
    unit_->addItem(tr("Auto unit"));
    for (std::size_t index = 0; index < namesOf(TimeUnit{}).size(); ++index) {
        if (const auto unit = static_cast<TimeUnit>(index); scale.canConvertTo(unit)) {
            unit_->addItem(unitSymbol(unit), toQString(nameOf(unit)));
        }
    }
    unit_->setCurrentIndex(scale.unit ? unit_->findData(toQString(nameOf(*scale.unit))) : 0);
    tick_->setText(tickSummary(scale));
}

void TimeControls::askForTick() {
    auto* dialog = new TickDialog(windowState_.timeScale(), this);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { apply(dialog->appliedTo(windowState_.timeScale())); });
    // A clock belongs to the files that it was asked about.
    connect(&windowState_, &WindowState::aboutToReplaceProfile, dialog, &QDialog::reject);
    dialog->open();
}

void TimeControls::apply(TimeScale scale) {
    windowState_.change([scale](Profile& profile) { profile.setTimeScale(scale.shownIn(scale.unit)); });
}

}  // namespace etscope
