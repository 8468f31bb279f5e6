#include "views/details/source_view.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTextBlock>
#include <algorithm>

#include "model/text/escape.h"
#include "views/theme/colors.h"
#include "views/theme/text.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/labels.h"

namespace etscope {
namespace {

constexpr const char* kSourceFoldersKey = "source/folders";
constexpr int kLinesInView = 7;

std::vector<std::filesystem::path> namedSourceFolders() {
    std::vector<std::filesystem::path> folders;
    for (const QString& folder : QSettings().value(kSourceFoldersKey).toStringList()) {
        folders.push_back(toPath(folder));
    }
    return folders;
}

/// Exports are often written beside the model's code, or into a folder there.
std::vector<std::filesystem::path> foldersNear(const Catalog& catalog) {
    std::vector<std::filesystem::path> folders;
    for (const FileInfo& file : catalog.files) {
        if (file.kind == FileKind::Record || file.kind == FileKind::Program) {
            folders.push_back(std::filesystem::path(file.path).parent_path());
            folders.push_back(folders.back().parent_path());
        }
    }
    return folders;
}

/// With indentation halved to suit a narrow pane.
QStringList compactLines(const SourceFile& source, int first, int last) {
    constexpr std::size_t kLongestLine = 400;
    QStringList lines;
    for (int number = first; number <= last; ++number) {
        const std::string& line = source.lines[number - 1];
        lines += toQString(
            shortened(line.substr(std::min(line.find_first_not_of(' '), line.size()) / 2), kLongestLine));
    }
    return lines;
}

}  // namespace

SourceView::SourceView(Session& session)
    : query_(session),
      place_(headingLabel()),
      text_(new QPlainTextEdit),
      note_(mutedLabel()),
      locate_(new QPushButton(tr("Locate the Source Folder…"))) {
    place_->setObjectName("sourcePlace");
    place_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    place_->setMinimumWidth(1);
    note_->setMinimumWidth(1);
    locate_->setObjectName("locateSource");
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPointSizeF(font().pointSizeF() * 0.92);
    text_->setObjectName("sourceText");
    text_->setAccessibleName(tr("Source"));
    text_->setFont(code);
    text_->setReadOnly(true);
    text_->setAcceptDrops(false);
    text_->setFrameShape(QFrame::NoFrame);
    text_->setWordWrapMode(QTextOption::WrapAnywhere);
    text_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 0);
    layout->setSpacing(4);
    for (QWidget* widget : std::initializer_list<QWidget*>{place_, text_, note_, locate_}) {
        layout->addWidget(widget);
    }
    connect(locate_, &QPushButton::clicked, this, &SourceView::askForSourceFolder);
}

void SourceView::showFrame(const StackFrame& frame, const QString& owner) {
    frame_ = frame;
    owner_ = owner;
    search();
}

void SourceView::search() {
    query_.ask(
        [frame = frame_, named = namedSourceFolders()](const Profile& profile) {
            return findSource(frame, named, foldersNear(profile.catalog()));
        },
        [this](const std::optional<SourceFile>& source) { showSource(source); });
}

void SourceView::showSource(const std::optional<SourceFile>& source) {
    constexpr int kLinesEitherSide = 150;
    place_->setText(toQString(printable(sourceFileName(frame_))) + ":" + QString::number(frame_.line));
    place_->setToolTip(plainToolTip(source ? pathText(source->path) : toQString(frame_.file)));
    QStringList notes;
    if (!owner_.isEmpty()) {
        notes += tr("The line of its costliest operator that has one: %1.").arg(owner_);
    }
    if (source && !source->changed) {
        const int first = std::max(1, frame_.line - kLinesEitherSide);
        showLines(
            compactLines(*source, first,
                         std::min(static_cast<int>(source->lines.size()), frame_.line + kLinesEitherSide)),
            first);
    } else {
        showLines({toQString(frame_.code)}, frame_.line);
        notes += source ? tr("This is the line as it was exported; the file has changed since.")
                        : tr("The file is not on this machine at the recorded path.");
    }
    note_->setText(notes.join(' '));
    note_->setVisible(!notes.empty());
    locate_->setVisible(!source || source->changed);
}

void SourceView::showLines(const QStringList& lines, int firstNumber) {
    const auto digits = static_cast<int>(QString::number(firstNumber + lines.size() - 1).size());
    QTextCharFormat faint;
    faint.setForeground(mutedTextColor());
    text_->clear();
    QTextCursor cursor(text_->document());
    cursor.beginEditBlock();
    for (int number = firstNumber; const QString& line : lines) {
        if (number > firstNumber) {
            cursor.insertBlock();
        }
        cursor.insertText(QString("%1 ").arg(number++, digits), faint);
        cursor.insertText(line, {});
    }
    cursor.endEditBlock();

    QTextEdit::ExtraSelection marked{
        QTextCursor(text_->document()->findBlockByNumber(frame_.line - firstNumber)), {}};
    const QTextCursor start = marked.cursor;
    marked.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    marked.format.setBackground(
        blend(palette().color(QPalette::Base), palette().color(QPalette::Highlight), 0.24));
    marked.format.setProperty(QTextFormat::FullWidthSelection, true);
    text_->setExtraSelections({marked});
    text_->setFixedHeight(text_->fontMetrics().lineSpacing() * (lines.size() > 1 ? kLinesInView : 3) + 10);
    text_->setTextCursor(start);
    text_->centerCursor();
}

void SourceView::askForSourceFolder() {
    const QString name = toQString(printable(sourceFileName(frame_)));
    const QString folder =
        askForFolder(this, tr("Choose the Folder That Holds %1, or Its Project").arg(name));
    if (!folder.isEmpty()) {
        QStringList folders = QStringList{folder} + QSettings().value(kSourceFoldersKey).toStringList();
        folders.removeDuplicates();
        QSettings().setValue(kSourceFoldersKey, folders);
        search();
    }
}

}  // namespace etscope
