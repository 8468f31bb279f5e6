#pragma once

#include <QDialog>
#include <QProcess>

class QLabel;
class QProgressBar;

namespace etscope {

class Banner;
class RecordForm;

/// Records by running the etscope-cli that lies beside this program, so that no runtime can harm the window.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    explicit RecordDialog(QWidget* parent);
    ~RecordDialog() override;

    void suggestProgram(const QString& path);
    /// While it records, this cancels that and leaves the dialog open.
    void reject() override;

signals:
    void recorded(const QString& folder);

private:
    void start();
    void readProgress();
    void finish(int status, QProcess::ExitStatus ending);
    void showWhetherRunning();

    RecordForm* form_;
    Banner* failure_;
    QLabel* stage_;
    QProgressBar* bar_;
    QPushButton* record_ = nullptr;
    QPushButton* close_ = nullptr;
    QProcess process_;
    bool isCancelled_ = false;
};

}  // namespace etscope
