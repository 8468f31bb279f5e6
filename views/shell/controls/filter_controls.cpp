#include "views/shell/controls/filter_controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QShortcut>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QToolTip>
#include <algorithm>

#include "model/base/text/escape.h"
#include "views/state/window_state.h"
#include "views/theme/icons.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Qt's own drops a key that it does not expect, which makes 1.5 into 15. This one keeps the last count.
class CountBox : public QSpinBox {
    QValidator::State validate(QString& text, int& position) const override {
        const bool isCount = std::ranges::all_of(text, [](QChar letter) { return letter.isDigit(); });
        return isCount && QSpinBox::validate(text, position) == QValidator::Acceptable
                   ? QValidator::Acceptable
                   : QValidator::Intermediate;
    }
    void fixup(QString& /*text*/) const override {}
};

QLineEdit* filterField(const char* name, const QString& title, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(title);
    field->setPlaceholderText(placeholder);
    // Files that are dropped here are for the window.
    field->setAcceptDrops(false);
    return field;
}

}  // namespace

QComboBox* makeMethodBox(WindowState& windowState) {
    auto* box = new QComboBox;
    box->setObjectName("method");
    box->setAccessibleName(QObject::tr("Method"));
    box->setToolTip(QObject::tr("The method that the pages show"));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto follow = [box, &windowState] {
        const std::vector<std::string>& methods = windowState.snapshot().methods;
        box->setCurrentIndex(static_cast<int>(
            std::ranges::find(methods, windowState.filter().method.value_or("")) - methods.begin()));
    };
    QObject::connect(&windowState, &WindowState::filterChanged, box, follow);
    QObject::connect(&windowState, &WindowState::profileChanged, box, [box, &windowState, follow] {
        box->clear();
        for (const std::string& method : windowState.snapshot().methods) {
            // The toolbar has no room for more. The list of methods shows it whole.
            constexpr int kWidest = 300;
            box->addItem(
                box->fontMetrics().elidedText(toQString(printable(method)), Qt::ElideMiddle, kWidest));
        }
        follow();
    });
    QObject::connect(box, &QComboBox::activated, &windowState, [&windowState](int index) {
        windowState.chooseMethod(windowState.snapshot().methods[index]);
    });
    return box;
}

QLineEdit* makeRunsField(WindowState& windowState) {
    QLineEdit* field = filterField("runs", QObject::tr("Runs"), QObject::tr("All runs"));
    field->setToolTip(
        QObject::tr("Count only some runs. The easy way is to drag over them in the Overview's latency chart "
                    "or on the Timeline.\nOr type their block numbers, as in 2,4-5: an ETDump numbers every "
                    "load and run as a block, from 0."));
    field->setFixedWidth(field->fontMetrics().averageCharWidth() * 14);
    const auto follow = [field, &windowState] {
        const std::optional<BlockSet>& runs = windowState.filter().runs;
        field->setText(runs ? toQString(runs->text()) : QString());
    };
    QObject::connect(&windowState, &WindowState::filterChanged, field, follow);
    QObject::connect(field, &QLineEdit::editingFinished, &windowState, [field, &windowState, follow] {
        const std::string text = field->text().trimmed().toStdString();
        try {
            const std::optional<BlockSet> runs =
                text.empty() ? std::nullopt : std::optional(BlockSet::parse(text));
            windowState.editFilter([&](Filter& filter) { filter.runs = runs; });
        } catch (const Error& error) {
            QToolTip::showText(field->mapToGlobal(field->rect().bottomLeft()),
                               plainToolTip(toQString(error.what())));
            // What stands in the field must be what is in force.
            follow();
        }
    });
    return field;
}

QWidget* makeWarmUpSwitch(WindowState& windowState) {
    auto* skip = new QCheckBox(QObject::tr("Skip &warm-up"));
    skip->setObjectName("skipWarmUp");
    auto* count = new CountBox;
    count->setAccessibleName(QObject::tr("Number of warm-up runs"));
    count->setRange(1, 999);
    count->setEnabled(false);
    count->setKeyboardTracking(false);
    auto* both = new QWidget;
    both->setToolTip(
        QObject::tr("Leave each method's first runs, which are often slow, out of every figure"));
    auto* layout = new QHBoxLayout(both);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(skip);
    layout->addWidget(count);

    const auto apply = [skip, count, &windowState] {
        windowState.editFilter([&](Filter& filter) { filter.skip = skip->isChecked() ? count->value() : 0; });
    };
    QObject::connect(skip, &QCheckBox::clicked, &windowState, apply);
    QObject::connect(count, &QSpinBox::valueChanged, &windowState, apply);
    QObject::connect(&windowState, &WindowState::filterChanged, both, [skip, count, &windowState] {
        const int skipped = static_cast<int>(windowState.filter().skip);
        const QSignalBlocker blocker(count);
        skip->setChecked(skipped > 0);
        count->setEnabled(skipped > 0);
        count->setValue(skipped > 0 ? skipped : count->value());
    });
    return both;
}

QLineEdit* makeTextFilter(WindowState& windowState) {
    QLineEdit* field =
        filterField("filter", QObject::tr("Filter"), QObject::tr("Filter by operator, module, shape…"));
    field->setClearButtonEnabled(true);
    field->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    field->setMinimumWidth(140);
    new QShortcut(QKeySequence::Cancel, field, field, &QLineEdit::clear, Qt::WidgetShortcut);
    QObject::connect(field, &QLineEdit::textChanged, &windowState, [&windowState](const QString& text) {
        windowState.editFilter([&](Filter& filter) { filter.text = text.toStdString(); });
    });
    QObject::connect(&windowState, &WindowState::filterChanged, field, [field, &windowState] {
        if (const QString text = toQString(windowState.filter().text); text != field->text()) {
            field->setText(text);
        }
    });
    return field;
}

}  // namespace etscope
