#include <QLabel>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/shell/page_tabs.h"

namespace etscope::test {
namespace {

using CutTexts = std::vector<std::string>;

/// In the rows that are in view. Shapes and hashes can be of any length, and may be cut.
void addCutCells(const ReportView& view, CutTexts& cut) {
    const int bottom = view.viewport()->height();
    for (QModelIndex row = view.indexAt({1, 1}); row.isValid() && view.visualRect(row).top() < bottom;
         row = view.indexBelow(row)) {
        for (int column = 0; const Column& described : view.table().columns) {
            const QModelIndex cell = row.siblingAtColumn(column++);
            if (described.name != "shapes" && described.name != "name" &&
                !view.isColumnHidden(cell.column()) &&
                view.visualRect(cell).width() < view.sizeHintForIndex(cell).width()) {
                cut.push_back(cell.data().toString().toStdString());
            }
        }
    }
}

CutTexts cutTextsIn(const QWidget& window) {
    CutTexts cut;
    for (const ReportView* view : window.findChildren<ReportView*>()) {
        if (view->isVisible()) {
            addCutCells(*view, cut);
        }
    }
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        const bool fits = label->wordWrap() ? label->heightForWidth(label->width()) <= label->height()
                                            : label->sizeHint().width() <= label->width();
        if (label->isVisible() && !label->text().isEmpty() && !fits) {
            cut.push_back(label->text().toStdString());
        }
    }
    return cut;
}

}  // namespace

TEST_CASE("At 1280 by 720, no page cuts a name, a number or a label short", "[looks]") {
    const std::filesystem::path bundle =
        GENERATE(sampleFolder(), fixture("convnet_vulkan"), fixture("tensors_int8"));
    WindowDriver driver({bundle});
    PageTabs& tabs = driver.window().pages();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        CAPTURE(bundle, tabs.tabText(tab).toStdString());
        driver.showPage(tabs.tabText(tab));
        const CutTexts cut = cutTextsIn(driver.window());
        CAPTURE(cut);
        CHECK(cut.empty());
        CHECK(driver.window().size() == QSize(1280, 720));
    }
}

}  // namespace etscope::test
