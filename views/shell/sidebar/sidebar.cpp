#include "views/shell/sidebar/sidebar.h"

#include <QBoxLayout>
#include <QListWidget>
#include <algorithm>
#include <functional>

#include "model/base/text/escape.h"
#include "views/shell/sidebar/diagnostic_title.h"
#include "views/shell/sidebar/method_list.h"
#include "views/theme/icons.h"
#include "views/widgets/control_wording.h"
#include "views/widgets/labels.h"
#include "views/widgets/missing_file.h"
#include "views/widgets/text.h"
#include "views/widgets/wrapping_list.h"

namespace etscope {
namespace {

constexpr int kIsMissingRole = Qt::UserRole;

QLabel* sidebarHeading(const QString& text) {
    QLabel* heading = headingLabel(text);
    heading->setContentsMargins(10, 8, 10, 6);
    return heading;
}

/// `onChoice` gets the row that is clicked, or entered from the keyboard.
QListWidget* sidebarList(const char* name, const QString& title, const std::function<void(int)>& onChoice) {
    constexpr int kMostShown = 6;
    auto* list = new WrappingList(kMostShown);
    list->setObjectName(name);
    list->setAccessibleName(title);
    list->setSelectionMode(QAbstractItemView::NoSelection);

    list->viewport()->setAutoFillBackground(false);
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated}) {
        QObject::connect(list, signal, list, [onChoice](const QModelIndex& index) { onChoice(index.row()); });
    }
    return list;
}

/// As ExecuTorch's own documents call it.
QString fileKindTitle(FileKind kind) {
    return kind == FileKind::Dump      ? "ETDump"
           : kind == FileKind::Record  ? "ETRecord"
           : kind == FileKind::Program ? ".pte program"
                                       : toQString(nameOf(kind));
}

}  // namespace

Sidebar::Sidebar(WindowState& windowState)
    : windowState_(windowState), notesHeading_(sidebarHeading(tr("Warnings and notes"))) {
    files_ = sidebarList("files", tr("Files"), [this](int row) {
        if (files_->item(row)->data(kIsMissingRole).toBool()) {
            emit addFilesRequested();
        }
    });
    notes_ = sidebarList("notes", tr("Warnings and notes"),
                         [this](int row) { emit diagnosticChosen(diagnostics_[row]); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(sidebarHeading(tr("Methods")));
    layout->addWidget(new MethodList(windowState), 1);
    layout->addWidget(notesHeading_);
    layout->addWidget(notes_);
    layout->addWidget(sidebarHeading(tr("Files")));
    layout->addWidget(files_);
    listDiagnostics({});
    connect(&windowState, &WindowState::profileReplaced, this, &Sidebar::listFiles);
}

void Sidebar::listFiles() {
    files_->clear();
    if (!windowState_.isOpen()) {
        return;
    }
    const Catalog& catalog = windowState_.catalog();
    for (const FileInfo& file : catalog.files) {
        const QString name = toQString(printable(file.name));
        auto* item = file.used ? new QListWidgetItem(themedIcon("file"), name, files_)
                               : new QListWidgetItem(severityIcon(Severity::Warning),
                                                     tr("%1 (not used)").arg(name), files_);
        item->setToolTip(plainToolTip(tr("The %1: %2").arg(fileKindTitle(file.kind), pathText(file.path))));
    }
    for (const FileKind kind : {FileKind::Dump, FileKind::Program, FileKind::Record}) {
        if (std::ranges::count(catalog.files, kind, &FileInfo::kind) == 0) {
            auto* item =
                new QListWidgetItem(themedIcon("add"), tr("Add the %1…").arg(fileKindTitle(kind)), files_);
            item->setData(kIsMissingRole, true);
            item->setToolTip(plainToolTip(missingFile(kind).title));
        }
    }
}

void Sidebar::listDiagnostics(const std::vector<Diagnostic>& diagnostics) {
    diagnostics_ = diagnostics;
    notes_->clear();
    for (const Diagnostic& diagnostic : diagnostics) {
        auto* item =
            new QListWidgetItem(severityIcon(diagnostic.severity), diagnosticTitle(diagnostic.code), notes_);
        item->setToolTip(plainToolTip(toQString(diagnostic.message(controlWording))));
    }
    notes_->setVisible(!diagnostics.empty());
    notesHeading_->setVisible(!diagnostics.empty());
}

}  // namespace etscope
