#include "views/details/source_view.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QFontDatabase>
#include <QPushButton>
#include <QScrollBar>
#include <QSettings>
#include <QTextBlock>
#include <QTextEdit>
#include <algorithm>

#include "model/base/text/escape.h"
#include "views/theme/colors.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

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

SourceView::SourceView(WindowState& windowState)
    : query_(windowState),
      place_(headingLabel()),
      text_(new QTextEdit),
      note_(mutedLabel()),
      locate_(new QPushButton(tr("Locate the Source Folder…"))) {
    place_->setObjectName("sourcePlace");
    locate_->setObjectName("locateSource");
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPointSizeF(font().pointSizeF() * 0.92);
    text_->setObjectName("sourceText");
    text_->setAccessibleName(tr("Source"));
    text_->setFont(code);
    text_->setReadOnly(true);
    text_->document()->setDocumentMargin(0);
    text_->setAcceptDrops(false);
    text_->setFrameShape(QFrame::NoFrame);
    text_->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    text_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3, 10, 3, 0);
    layout->setSpacing(4);
    for (QWidget* widget : std::initializer_list<QWidget*>{place_, text_, note_, locate_}) {
        layout->addWidget(widget);
    }
    connect(locate_, &QPushButton::clicked, this, &SourceView::askForSourceFolder);
    connect(text_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &SourceView::bringLineIntoView, Qt::QueuedConnection);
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
    constexpr int kLinesEitherSide = 60;
    place_->setText(toQString(printable(sourceFileName(frame_))) + ":" + QString::number(frame_.line));
    place_->setToolTip(plainToolTip(source ? pathText(source->path) : toQString(frame_.file)));
    QStringList notes;
    if (!owner_.isEmpty()) {
        notes += tr("This is the line that calls %1.").arg(owner_);
    }
    if (source && !source->changed) {
        const int first = std::max(1, frame_.line - kLinesEitherSide);
        showLines(
            compactLines(*source, first,
                         std::min(static_cast<int>(source->lines.size()), frame_.line + kLinesEitherSide)),
            first);
    } else {
        showLines({toQString(frame_.code)}, frame_.line);
        notes +=
            source
                ? tr("This is the line as it was exported; the file has changed since.")
                : tr("The file was not found on this computer, so only the line saved at export is shown.");
    }
    note_->setText(notes.join(' '));
    note_->setVisible(!notes.empty());
    locate_->setVisible(!source || source->changed);
}

void SourceView::showLines(const QStringList& lines, int firstNumber) {
    const auto digits = static_cast<int>(QString::number(firstNumber + lines.size() - 1).size());
    QTextCharFormat faint;
    faint.setForeground(mutedTextColor());
    // A wrapped line hangs clear of the numbers.
    QTextBlockFormat plain;
    plain.setLeftMargin(text_->fontMetrics().horizontalAdvance('0') * (digits + 5));
    plain.setTextIndent(-plain.leftMargin());
    QTextBlockFormat marked = plain;
    marked.setBackground(blend(palette().color(QPalette::Base), palette().color(QPalette::Highlight), 0.24));

    text_->clear();
    QTextCursor cursor(text_->document());
    cursor.beginEditBlock();
    for (int number = firstNumber; const QString& line : lines) {
        if (number > firstNumber) {
            cursor.insertBlock();
        }
        cursor.setBlockFormat(number == frame_.line ? marked : plain);
        cursor.insertText(QString("%1 ").arg(number++, digits), faint);
        cursor.insertText(line, {});
    }
    cursor.endEditBlock();
    markedBlock_ = frame_.line - firstNumber;
    bringLineIntoView();
}

void SourceView::bringLineIntoView() {
    const QTextDocument& document = *text_->document();
    const QTextBlock block = document.findBlockByNumber(markedBlock_);
    const QRectF line = document.documentLayout()->blockBoundingRect(block);
    // In whole rows, so that none is cut through.
    const int rows = std::max(1, block.layout()->lineCount());
    const double row = line.height() / rows;
    text_->setFixedHeight(qCeil(std::min(row * kLinesInView, document.size().height())));
    const int rowsAbove = std::max(0, kLinesInView - rows) * 2 / 3;
    // The end of a wrapped line says nothing without its start.
    double top = line.top();
    for (QTextBlock above = block.previous(); above.isValid(); above = above.previous()) {
        const double start = document.documentLayout()->blockBoundingRect(above).top();
        if (line.top() - start > row * (rowsAbove + 0.5)) {
            break;
        }
        top = start;
    }
    text_->verticalScrollBar()->setValue(qRound(top));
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
