#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "tests/views/support/window_driver.h"
#include "views/pages/page.h"
#include "views/table/cost_bar_delegate.h"

namespace etscope::test {
namespace {

void addCutCells(const ReportView& view, QStringList& cut) {
    for (QModelIndex row = view.model()->index(0, 0); row.isValid(); row = view.indexBelow(row)) {
        for (int column = 0; column < view.header()->count(); ++column) {
            const QModelIndex cell = row.siblingAtColumn(column);
            if (view.isColumnHidden(column)) {
                continue;
            }
            const QRect room = view.visualRect(cell);
            const QFontMetrics metrics(cell.data(Qt::FontRole).value<QFont>().resolve(view.font()));
            const QString text = cell.data().toString();
            if (text.contains("…") ||
                linesOfCell(text, metrics, room.width()).size() * metrics.height() > room.height()) {
                cut += text;
            }
        }
    }
}

bool isTooSmall(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget); label != nullptr && label->wordWrap()) {
        return !label->text().isEmpty() && label->heightForWidth(label->width()) > label->height();
    }
    if (const auto* area = qobject_cast<const QAbstractScrollArea*>(&widget)) {
        // A tensor's values are as wide as the tensor.
        return area->horizontalScrollBar()->maximum() > 0 && area->objectName() != "tensorValues";
    }
    const bool showsText = widget.inherits("QLabel") || widget.inherits("QComboBox") ||
                           widget.inherits("QTabBar") || !widget.property("text").toString().isEmpty();
    return showsText && !widget.inherits("QLineEdit") && widget.sizeHint().width() > widget.width();
}

void checkNothingIsCut(const QWidget& window) {
    QStringList cut;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible()) {
            continue;
        }
        if (isTooSmall(*widget)) {
            cut += QString("%1 %2 %3")
                       .arg(widget->metaObject()->className(), widget->objectName(),
                            widget->property("text").toString());
        }
        if (const auto* view = qobject_cast<const ReportView*>(widget)) {
            addCutCells(*view, cut);
        }
    }
    CAPTURE(cut.join('\n').toStdString());
    CHECK(cut.empty());
}

}  // namespace

TEST_CASE("At 1280 by 720, no page cuts a name, a number or a label short", "[looks]") {
    const std::filesystem::path bundle =
        GENERATE(sampleFolder(), fixture("convnet_vulkan"), fixture("tensors_int8"),
                 fixture("vit_dynamic_int8"), fixture("twin_methods"));
    WindowDriver driver({bundle});
    driver.window().opener().openBaseline(driver.window().opener().paths());
    driver.settle();
    onEveryTab(driver, [&] {
        CAPTURE(bundle, driver.windowState().page());
        checkNothingIsCut(driver.window());
        CHECK(driver.window().size() == QSize(1280, 720));
    });
}

TEST_CASE("A name that is too long for its column makes its row higher, in a table of any length",
          "[looks]") {
    const std::size_t rows = GENERATE(5, 5000);
    WindowState windowState;
    ReportView view(windowState, {.id = "names", .title = "Names"});
    Table table{{{"module", ColumnKind::Text}, {"calls", ColumnKind::Integer}}};
    table.rows.assign(rows, {{"head", std::int64_t{1}}});
    table.rows[3].cells[0] = "model.vision_model.encoder.layers.11.self_attention.output_projection";
    view.resize(1000, 400);
    view.show();
    view.setTable(table);
    const QModelIndex longest = view.model()->index(3, 0);
    const int oneLine = view.visualRect(longest).height();

    view.resize(360, 400);
    CHECK(view.visualRect(longest).height() == oneLine + view.fontMetrics().height());
    CHECK((view.visualRect(longest.siblingAtRow(0)).height() == oneLine) == (rows == 5));
    view.resize(1000, 400);
    CHECK(view.visualRect(longest).height() == oneLine);
}

TEST_CASE("One name of 300 characters leaves the times in sight, in a list or a tree", "[looks]") {
    const std::size_t rows = GENERATE(5, 5000);
    const int depth = GENERATE(0, 1);
    WindowState windowState;
    ReportView view(windowState, {.id = "names", .title = "Names"});
    Table table{{{"op", ColumnKind::Text}, {"module", ColumnKind::Text}, {"per_run", ColumnKind::Time}}};
    table.rows.assign(rows, {cells("add", "head", Ticks{1000})});
    table.rows[1] = {.cells = cells(std::string(300, 'o'), std::string(300, 'm'), Ticks{1000}),
                     .depth = depth};
    view.resize(500, 400);
    view.show();
    view.setTable(table);
    const QRect time = view.visualRect(view.model()->index(0, 2));
    CHECK(time.right() < view.viewport()->width());
    CHECK(time.height() < 2 * view.fontMetrics().height());
}

TEST_CASE("The pages stand in four groups, each under its caption", "[looks]") {
    WindowDriver driver({fixture("convnet_xnnpack")});
    PageTabs& tabs = driver.window().pages();
    const QImage bar = tabs.grab().toImage();
    std::vector<std::string_view> groups;
    for (int tab = 0; const PageEntry& page : allPages()) {
        if (groups.empty() || groups.back() != page.group) {
            groups.push_back(page.group);
            const QImage caption = bar.copy(tabs.tabRect(tab).left() + 4, 0, 40, tabs.height() / 3);
            QImage blank = caption;
            blank.fill(caption.pixel(0, 0));
            CHECK(caption != blank);
        }
        ++tab;
    }
    CHECK(groups == std::vector<std::string_view>{"What to do", "Where the time goes",
                                                  "What the program holds", "Tools"});
    CHECK(tabs.tabRect(tabs.count() - 1).right() < tabs.width());
}

TEST_CASE("A header names the columns that it has no room for", "[looks]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    // With a scroll bar, and without.
    driver.type(driver.find<QWidget>("filter"), GENERATE("", "Batch"));
    const auto& view = driver.find<ReportView>("operators");
    const auto corner = [&] { return view.childAt(view.width() - 4, 8); };
    CHECK_THAT(corner()->accessibleName().toStdString(), holds("No room for") && holds("Instr."));
    driver.window().resize(1920, 1080);
    driver.trigger("details");
    CHECK_FALSE(corner()->isEnabled());
}

TEST_CASE("The chosen row stays in view when its table shrinks", "[looks]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Operators");
    auto& view = driver.find<ReportView>("operators");
    view.setCurrentIndex(view.indexAt({1, view.viewport()->height() - 30}));
    driver.window().resize(1280, 600);
    driver.settle();
    CHECK(view.viewport()->rect().contains(view.visualRect(view.currentIndex())));
}

TEST_CASE("With a banner and open advice, the costliest operators are in view at 1280 by 720", "[looks]") {
    WindowDriver driver({fixture("twin_methods")});
    const auto& table = driver.find<QWidget>("overview-operators");
    const QWidget* page = driver.window().pages().currentPage();
    CHECK(table.mapTo(page, table.rect().bottomLeft()).y() < page->height());
}

TEST_CASE("Methods with long names all stay in view", "[looks]") {
    WindowDriver driver({fixture("llm_dynamic_forward")});
    driver.windowState().change([](Profile& profile) {
        profile.assignAll(
            std::vector{Assignment::parse("forward:a prefill with a very long prompt of many tokens=1"),
                        Assignment::parse("forward:decode_one_token_at_a_time_with_the_kv_cache=2")});
    });
    driver.showPage("Methods");
    checkNothingIsCut(driver.window());
    CHECK(driver.find<ReportView>("methods").verticalScrollBar()->maximum() == 0);
}

}  // namespace etscope::test
