#include "views/shell/recording/record_dialog.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>

#include "views/shell/banner.h"
#include "views/shell/recording/record_form.h"
#include "views/widgets/labels.h"

namespace etscope {
namespace {

/// A console program on Windows does not hear terminate(). There, the runtime dies with etscope-cli.
void endRecording(QProcess& process) {
    QSysInfo::kernelType() == "winnt" ? process.kill() : process.terminate();
}

}  // namespace

RecordDialog::RecordDialog(QWidget* parent)
    : QDialog(parent),
      form_(new RecordForm),
      failure_(new Banner("recordFailure")),
      stage_(plainLabel()),
      bar_(new QProgressBar) {
    setWindowTitle(tr("Record a Profile"));
    setMinimumWidth(50 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox;
    record_ = buttons->addButton(tr("&Record"), QDialogButtonBox::AcceptRole);
    record_->setObjectName("startRecording");
    close_ = buttons->addButton(QDialogButtonBox::Cancel);
    close_->setObjectName("cancelRecording");
    stage_->setObjectName("recordStage");
    bar_->setAccessibleName(tr("Progress"));
    auto* foot = new QHBoxLayout;
    foot->addWidget(bar_);
    foot->addWidget(stage_, 1);
    foot->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(
        mutedLabel(tr("Runs an exported model with profiling on, and opens the result. Only the program is "
                      "required; the grey text says what an empty field means.")));
    column->addWidget(form_);
    column->addStretch();
    column->addWidget(failure_);
    column->addLayout(foot);

    connect(buttons, &QDialogButtonBox::accepted, this, &RecordDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &RecordDialog::reject);
    connect(form_, &RecordForm::programChanged, this, &RecordDialog::showWhetherRunning);
    connect(&process_, &QProcess::stateChanged, this, &RecordDialog::showWhetherRunning);
    connect(&process_, &QProcess::readyReadStandardOutput, this, &RecordDialog::readProgress);
    connect(&process_, &QProcess::finished, this, &RecordDialog::finish);
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            failure_->tell(Severity::Error, tr("Recording needs %1, which could not be started. Install it "
                                               "in the same folder as etscope.")
                                                .arg(process_.program()));
        }
    });
    showWhetherRunning();
}

RecordDialog::~RecordDialog() {
    // QProcess would kill it, which leaves its runtime running and its files behind.
    process_.disconnect(this);
    endRecording(process_);
    process_.waitForFinished();
}

void RecordDialog::suggestProgram(const QString& path) {
    form_->suggestProgram(path);
}

void RecordDialog::reject() {
    if (process_.state() == QProcess::NotRunning) {
        return QDialog::reject();
    }
    isCancelled_ = true;
    stage_->setText(tr("Cancelling…"));
    endRecording(process_);
}

void RecordDialog::start() {
    form_->remember();
    failure_->hide();
    isCancelled_ = false;
    stage_->setText(tr("Starting"));
    bar_->setValue(0);
    process_.start(QCoreApplication::applicationDirPath() + "/etscope-cli",
                   QStringList{"record", "--progress"} + form_->arguments());
}

void RecordDialog::readProgress() {
    // A line is like `25% Running decode`.
    while (process_.canReadLine()) {
        const QString line = QString::fromUtf8(process_.readLine()).trimmed();
        bool isProgress = false;
        if (const int percent = line.section("% ", 0, 0).toInt(&isProgress); isProgress && !isCancelled_) {
            bar_->setValue(percent);
            stage_->setText(line.section("% ", 1).left(60));
        }
    }
}

void RecordDialog::finish(int status, QProcess::ExitStatus ending) {
    stage_->clear();
    if (ending == QProcess::NormalExit && status == 0) {
        accept();
        emit recorded(form_->folder());
    } else if (isCancelled_) {
        stage_->setText(tr("Cancelled"));
    } else {
        const QString message = QString::fromUtf8(process_.readAllStandardError()).trimmed();
        failure_->tell(Severity::Error,
                       message.isEmpty()
                           ? tr("The recording was stopped by something outside etscope. Try again.")
                           : message.section("etscope-cli: ", -1));
    }
}

void RecordDialog::showWhetherRunning() {
    const bool isRunning = process_.state() != QProcess::NotRunning;
    form_->setEnabled(!isRunning);
    record_->setEnabled(!isRunning && form_->hasProgram());
    close_->setText(isRunning ? tr("Cancel") : tr("Close"));
    bar_->setVisible(isRunning);
}

}  // namespace etscope
