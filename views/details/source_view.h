#pragma once

#include <QWidget>
#include <optional>

#include "model/display/details/source_file.h"
#include "views/state/query.h"

class QLabel;
class QTextEdit;
class QPushButton;

namespace etscope {

/// The source file around a frame's line. Where it is not found, the line as it was recorded, and a way
/// to name the folder, which is then remembered.
class SourceView : public QWidget {
    Q_OBJECT

public:
    explicit SourceView(WindowState& windowState);

    /// `owner` names the operator that the frame belongs to, when that needs saying.
    void showFrame(const StackFrame& frame, const QString& owner);

private:
    void search();
    void showSource(const std::optional<SourceFile>& source);
    void showLines(const QStringList& lines, int firstNumber);
    void bringLineIntoView();
    void askForSourceFolder();

    Query query_;
    StackFrame frame_;
    QString owner_;
    int markedBlock_ = 0;
    QLabel* place_;
    QTextEdit* text_;
    QLabel* note_;
    QPushButton* locate_;
};

}  // namespace etscope
