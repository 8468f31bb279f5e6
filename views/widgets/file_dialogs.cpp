#include "views/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr const char* kLastFolderKey = "dialogs/folder";

QString lastFolder() {
    return QSettings().value(kLastFolderKey).toString();
}

QStringList chosenIn(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QSettings().setValue(kLastFolderKey, dialog.directory().absolutePath());
    return localPaths(dialog.selectedUrls());
}

QString extensionOf(const QString& filter) {
    return QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1);
}

}  // namespace

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                       const QString& filters) {
    QFileDialog dialog(parent, title, lastFolder(), filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extensionOf(filters));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& filter) { dialog.setDefaultSuffix(extensionOf(filter)); });
    // Suggestions hold the names of methods, which may hold anything.
    dialog.selectFile(
        QString(suggestedName)
            .replace(QRegularExpression(R"([^\w.-]+)", QRegularExpression::UseUnicodePropertiesOption), "_"));
    return chosenIn(dialog).value(0);
}

QStringList askForFiles(QWidget* parent, const QString& title) {
    // No name filter: files are known by their content.
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return chosenIn(dialog);
}

QString askForFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    return chosenIn(dialog).value(0);
}

}  // namespace etscope
