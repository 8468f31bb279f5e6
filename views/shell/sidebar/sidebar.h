#pragma once

#include <QWidget>
#include <vector>

#include "views/state/window_state.h"

class QListWidget;

namespace etscope {

/// The methods, the open and the missing files, and what is wrong with them.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(WindowState& windowState);

    void listDiagnostics(const std::vector<Diagnostic>& diagnostics);

signals:
    void addFilesRequested();
    void diagnosticChosen(const etscope::Diagnostic& diagnostic);

private:
    void listFiles();

    WindowState& windowState_;
    QListWidget* files_;
    QWidget* notesHeading_;
    QListWidget* notes_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace etscope
