#include <QComboBox>
#include <QTabWidget>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/charts/segment_chart.h"
#include "views/pages/size/treemap_chart.h"
#include "views/shell/opening/opener.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

TEST_CASE("The treemap leads to a layer, and the Size page to its duplicate", "[weights]") {
    WindowDriver user({fixture("tied_embedding")});
    user.showPage("Size");
    CHECK_THAT(user.textOf("largestLayer"), holds("32.0 KiB (44.8%) seems to be stored twice"));
    auto& chart = user.find<TreemapChart>();
    user.click(chart, chart.boxOf("head").center());
    CHECK(user.windowState().selection().module == "head");

    user.find<QComboBox>("sizeArrangement").setCurrentIndex(1);
    user.settle();
    const QRect part = chart.boxOf("named data");
    user.click(chart, part.topLeft() + QPoint(5, 5));
    user.press(chart, Qt::Key_Return);
    CHECK(chart.boxOf("named data").width() > part.width());
    user.press(chart, Qt::Key_Escape);
    CHECK(chart.boxOf("named data") == part);

    user.find<QTabWidget>("sizeTables").setCurrentIndex(1);
    user.settle();
    CHECK(shownColumn(user.find<ReportView>("duplicate-weights"), "equal") ==
          std::vector<std::string>{"yes"});
}

TEST_CASE("Two builds open on the total and the largest changes", "[workflow]") {
    WindowDriver user;
    user.window().opener().openPair({pathText(fixture("convnet_xnnpack_wide"))},
                                    {pathText(fixture("convnet_xnnpack"))});
    user.settle();
    CHECK_THAT(user.textOf("comparisonSummary"), holds("% less time: 1.65 ms → 1.18 ms"));
    CHECK_THAT(user.textOf("comparisonBytes"), holds("The program goes from"));
    auto& largest = user.find<SegmentChart>();
    user.click(largest, largest.rectOf(0, 0).center());
    CHECK(user.windowState().selection().module == "blocks.*.conv");

    user.find<QComboBox>("compareLevel").setCurrentText("Weights by module");
    user.settle();
    CHECK(shownColumn(user.find<ReportView>("compare-bytes"), "module").at(1) == "blocks");
}

TEST_CASE("The bars of a module tree take the spare width, and the root does not dwarf them", "[workflow]") {
    WindowDriver user({fixture("convnet_xnnpack")});
    user.window().resize(1920, 1080);
    user.trigger("compareFolder", fixture("convnet_portable"));
    auto& view = user.find<ReportView>("compare");
    const QImage picture = view.viewport()->grab().toImage();
    const auto column = static_cast<int>(view.table().columnIndex("delta"));
    int longest = 0;
    // Below the root and `blocks`, which hold nearly all of the difference.
    const QModelIndex blocks = view.model()->index(0, 0, view.model()->index(0, 0));
    const QRect cell = view.visualRect(view.model()->index(0, column, blocks));
    for (int x = cell.left(); x < cell.right(); ++x) {
        longest += picture.pixelColor(x, cell.center().y()) == severityColor(Severity::Info) ? 1 : 0;
    }
    CHECK(longest > 300);
}

TEST_CASE("A comparison says which advice was resolved, or is new", "[workflow]") {
    WindowDriver user({fixture("convnet_xnnpack")});
    user.trigger("compareFolder", fixture("convnet_portable"));
    const std::string first = user.textOf("comparisonAdvice");
    const std::string resolved = "Advice resolved: ";
    REQUIRE(first.starts_with(resolved));
    user.click(user.find<QWidget>("swapSides"));
    CHECK_THAT(user.textOf("comparisonAdvice"), holds("New advice: " + first.substr(resolved.size(), 20)));
}

TEST_CASE("Two programs without runs are compared by size", "[workflow]") {
    WindowDriver user({fixture("tied_embedding_shared")});
    user.trigger("compareFiles", fixture("tied_embedding/model.pte"));
    CHECK_THAT(user.textOf("comparisonBytes"),
               holds("with its external weights goes from 71.4 KiB to 39.1 KiB"));
    CHECK(shownColumn(user.find<ReportView>("compare-bytes"), "part").front() == "named data");
}

}  // namespace
}  // namespace etscope::test
