#include "views/shell/recording/record_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QToolButton>

#include "views/widgets/file_dialogs.h"

namespace etscope {
namespace {

/// In the order of the box.
enum class RecordTarget { Wheel, LocalRunner, Ssh, Adb };

constexpr auto kRememberedOptions = {"python", "runner", "ssh", "adb"};
constexpr QChar kInputSeparator = u';';

QString withHome(const QString& path) {
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

}  // namespace

RecordForm::RecordForm()
    : layout_(new QFormLayout(this)),
      target_(new QComboBox),
      sendsRunner_(new QCheckBox(tr("The runner is on this computer: cop&y it to the device"))),
      logsTensors_(new QCheckBox(tr("Log tensors, to check accuracy (this makes the times too high)"))) {
    layout_->setContentsMargins({});
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addField("program", tr("&Program"), tr("A .pte or .bpte file. An ETRecord beside it is used too"),
             Browse::File);
    addField("output", tr("Save in &folder"), tr("A new folder beside the program"), Browse::Folder);
    addTargetFields();
    addField("method", tr("&Methods"), tr("All methods. Or name some, as in: prefill, decode"));
    addField("input", tr("&Inputs"),
             tr("Random floats and zero integers. Or .npy files for one method: a.npy; b.npy"),
             Browse::Files);
    addField("sizes", tr("Dynamic &sizes"),
             tr("The largest allowed. Or several to compare, as in: 8, 32, 128"));
    addField("vary", tr("Dimensions to &vary"),
             tr("All dynamic ones. Or input:dimension, counted from 0, as in 0:1"));
    addField("weights", tr("&Weights"), tr("The .ptd file beside the program, if there is one"),
             Browse::File);
    addField("repeat", tr("R&uns"), tr("20, or 1 when logging tensors"));
    addField("warm-up", tr("W&arm-up runs"), tr("3, or none when logging tensors"));
    addField("threads", tr("&Threads"), tr("The runtime's default"));
    layout_->addRow(QString(), logsTensors_);
    logsTensors_->setObjectName("record-tensors");

    const QSettings settings;
    for (const QString option : kRememberedOptions) {
        fields_.at(option).edit->setText(settings.value("record/" + option).toString());
    }
    target_->setCurrentIndex(std::clamp(settings.value("record/target").toInt(), 0, target_->count() - 1));
    sendsRunner_->setChecked(settings.value("record/sendsRunner").toBool());
    showFieldsOfTarget();
    connect(target_, &QComboBox::currentIndexChanged, this, &RecordForm::showFieldsOfTarget);
    connect(fields_.at("program").edit, &QLineEdit::textChanged, this, &RecordForm::programChanged);
}

void RecordForm::addTargetFields() {
    target_->setObjectName("record-target");
    target_->addItems({tr("This computer, with the executorch Python package"),
                       tr("This computer, with executor_runner"), tr("Another computer, over ssh"),
                       tr("An Android device over adb")});
    layout_->addRow(tr("Run &on"), target_);
    const QString python = QSysInfo::kernelType() == "winnt" ? "python" : "python3";
    addField("python", tr("Pytho&n"), qEnvironmentVariable("ETSCOPE_PYTHON", python), Browse::File);
    addField("ssh", tr("&Host"), tr("user@host. It must let you in without a password"));
    addField("adb", tr("Seria&l"), tr("The device's serial number, as “adb devices” lists it"));
    addField("runner", tr("Runn&er"), tr("The path of an executor_runner built with the event tracer"),
             Browse::File);
    layout_->addRow(QString(), sendsRunner_);
}

void RecordForm::addField(const QString& option, const QString& label, const QString& hint, Browse browse) {
    auto* edit = new QLineEdit;
    edit->setObjectName("record-" + option);
    edit->setPlaceholderText(hint);
    edit->setAccessibleName(QString(label).remove('&'));
    // Failures are worded by the command line.
    edit->setToolTip(option == "program" ? QString()
                                         : tr("The same as --%1 of etscope-cli record").arg(option));
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->addWidget(edit);
    if (browse != Browse::None) {
        auto* button = new QToolButton;
        button->setText(tr("Choose…"));
        button->setAccessibleName(tr("Choose: %1").arg(edit->accessibleName()));
        line->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, edit, browse] {
            const QStringList paths = browse == Browse::Folder
                                          ? QStringList(askForFolder(this, edit->accessibleName()))
                                          : askForFiles(this, edit->accessibleName());
            if (!paths.value(0).isEmpty()) {
                edit->setText(browse == Browse::Files ? paths.join(kInputSeparator) : paths.front());
            }
        });
    }
    auto* caption = new QLabel(label);
    caption->setBuddy(edit);
    layout_->addRow(caption, row);
    fields_[option] = {edit, row};
}

void RecordForm::showFieldsOfTarget() {
    const auto target = static_cast<RecordTarget>(target_->currentIndex());
    const auto show = [this](const QString& option, bool shown) {
        layout_->setRowVisible(fields_.at(option).row, shown);
    };
    for (const QString option : {"python", "sizes", "vary"}) {
        show(option, target == RecordTarget::Wheel);
    }
    show("runner", target != RecordTarget::Wheel);
    show("ssh", target == RecordTarget::Ssh);
    show("adb", target == RecordTarget::Adb);
    layout_->setRowVisible(sendsRunner_, target == RecordTarget::Ssh || target == RecordTarget::Adb);
    layout_->setRowVisible(logsTensors_, target == RecordTarget::Wheel);
}

QString RecordForm::valueOf(const QString& option) const {
    const Field& field = fields_.at(option);
    return field.row->isHidden() ? QString() : field.edit->text().trimmed();
}

void RecordForm::suggestProgram(const QString& path) {
    if (!hasProgram()) {
        fields_.at("program").edit->setText(path);
    }
}

bool RecordForm::hasProgram() const {
    return !valueOf("program").isEmpty();
}

QString RecordForm::folder() const {
    const QFileInfo program(withHome(valueOf("program")));
    const QString chosen = withHome(valueOf("output"));
    return chosen.isEmpty() ? program.dir().filePath(program.completeBaseName() + "-recording") : chosen;
}

QStringList RecordForm::arguments() const {
    QStringList words{"--output", folder()};
    const auto add = [&](const QString& option, const QString& value) {
        if (!value.isEmpty()) {
            words << "--" + option + '=' + value;
        }
    };
    // An empty one must be refused, where leaving it out would record somewhere else.
    for (const QString option : {"runner", "ssh", "adb"}) {
        if (!fields_.at(option).row->isHidden()) {
            const bool isHere = sendsRunner_->isHidden() || sendsRunner_->isChecked();
            words << "--" + option << (isHere ? withHome(valueOf(option)) : valueOf(option));
        }
    }
    for (const QString option : {"python", "weights", "repeat", "warm-up", "threads"}) {
        add(option, withHome(valueOf(option)));
    }
    for (const QString option : {"method", "sizes", "vary"}) {
        for (const QString& item : valueOf(option).split(QRegularExpression("[, ]"))) {
            add(option, item);
        }
    }
    for (const QString& file : valueOf("input").split(kInputSeparator)) {
        add("input", withHome(file.trimmed()));
    }
    for (const auto& [box, flag] :
         {std::pair(sendsRunner_, "--send-runner"), std::pair(logsTensors_, "--tensors")}) {
        if (!box->isHidden() && box->isChecked()) {
            words << flag;
        }
    }
    return words << QFileInfo(withHome(valueOf("program"))).absoluteFilePath();
}

void RecordForm::remember() const {
    QSettings settings;
    for (const QString option : kRememberedOptions) {
        settings.setValue("record/" + option, fields_.at(option).edit->text());
    }
    settings.setValue("record/target", target_->currentIndex());
    settings.setValue("record/sendsRunner", sendsRunner_->isChecked());
}

}  // namespace etscope
