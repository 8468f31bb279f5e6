#include "views/shell/commands/manual_window.h"

#include <QBoxLayout>
#include <QDir>
#include <QImage>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "views/theme/colors.h"

namespace etscope {
namespace {

constexpr int kManualTextWidth = 820;

void ruleRows(QTextTable& table) {
    QTextTableFormat frame = table.format();
    frame.setBorder(0);
    frame.setCellSpacing(0);
    frame.setCellPadding(5);
    frame.setTopMargin(6);
    frame.setBottomMargin(10);
    table.setFormat(frame);
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat format = cell.format().toTableCellFormat();
        format.setBottomBorder(1);
        format.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBottomBorderBrush(ruleColor());
        cell.setFormat(format);
    }
}

/// Qt's Markdown, with pictures that fit and room to breathe.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setAccessibleName(tr("Manual"));
        setOpenExternalLinks(true);
        setFrameShape(NoFrame);
        connect(this, &QTextBrowser::sourceChanged, this, [this] { space(); });
    }

private:
    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) {
            // Within code in a table, Qt would show the backslash that keeps a bar from ending the cell.
            return QTextBrowser::loadResource(type, name).toByteArray().replace("\\|", "∣");
        }
        QImage picture(":/docs/" + name.path().section("docs/", -1));
        const int width = qRound((kManualTextWidth - 60) * devicePixelRatio());
        picture = picture.isNull() ? picture : picture.scaledToWidth(width, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

    void space() {
        // One edit, so that the page is laid out once.
        QTextCursor edit(document());
        edit.beginEditBlock();
        document()->setDocumentMargin(20);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
                format.setTopMargin(16);
                format.setBottomMargin(6);
                QTextCursor(block).setBlockFormat(format);
            }
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                ruleRows(*table);
            }
        }
        edit.endEditBlock();
    }
};

QString firstHeading(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readLine()).remove('#').trimmed() : path;
}

}  // namespace

ManualWindow::ManualWindow(QWidget* parent) : QDialog(parent) {
    constexpr int kContentsWidth = 220;
    setWindowTitle(tr("etscope Manual"));
    auto* browser = new ManualBrowser;
    auto* contents = new QListWidget;
    contents->setAccessibleName(tr("Contents"));
    contents->setFixedWidth(kContentsWidth);
    contents->setFrameShape(QFrame::NoFrame);
    contents->setWordWrap(true);
    contents->setSpacing(4);
    contents->viewport()->setAutoFillBackground(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(contents);
    layout->addWidget(browser);
    resize(kContentsWidth + kManualTextWidth, 680);

    QStringList pages = QDir(":/docs").entryList({"*.md"});
    pages.move(pages.indexOf("tour.md"), 0);
    for (const QString& page : std::as_const(pages)) {
        contents->addItem(firstHeading(":/docs/" + page));
    }
    connect(contents, &QListWidget::currentRowChanged, browser, [browser, pages](int row) {
        if (row >= 0 && browser->source().fileName() != pages[row]) {
            browser->setSource(QUrl("qrc:/docs/" + pages[row]));
        }
    });
    connect(browser, &QTextBrowser::sourceChanged, contents, [contents, pages](const QUrl& source) {
        contents->setCurrentRow(static_cast<int>(pages.indexOf(source.fileName())));
    });
    contents->setCurrentRow(0);
}

}  // namespace etscope
