// The questions that people bring, each answered in a few clicks.
#include <QPushButton>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/gestures.h"
#include "views/charts/run_chart.h"

namespace etscope::test {
namespace {

double totalOfModule(const ReportView& view, const std::string& path) {
    const Table& table = view.table();
    for (const Row& row : table.rows) {
        if (row.subject.module == path) {
            return numberIn(table.cell(row, "total")).value_or(0);
        }
    }
    throw std::runtime_error("no module " + path);
}

/// Clicks the run that the latency chart draws highest.
void clickTallestRun(WindowDriver& driver, std::size_t runs) {
    auto& chart = driver.find<RunChart>();
    // Points are where they were last drawn.
    chart.grab();
    QPoint tallest = chart.pointOf(0);
    for (std::size_t run = 1; run < runs; ++run) {
        tallest = chart.pointOf(run).y() < tallest.y() ? chart.pointOf(run) : tallest;
    }
    driver.click(chart, tallest);
}

}  // namespace

TEST_CASE("Which layer of decode is slowest, and on which line of my model?", "[tasks]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    driver.showPage("Modules");
    auto& tree = driver.find<ReportView>("modules");
    const std::vector<std::string> modules = shownColumn(tree, "module");
    CHECK(std::vector(modules.begin(), modules.begin() + 4) ==
          std::vector<std::string>{"(root)", "layers", "layers.0", "attention"});

    driver.clickRow(tree, "module", "layers.0");
    const std::string line =
        "y = F.scaled_dot_product_attention(q, self.k_cache, self.v_cache, attn_mask=mask)";
    CHECK_THAT(driver.textOf("detailsHeading"), holds("317 µs Mean"));
    CHECK(driver.textOf("sourcePlace") == "models.py:58");
    CHECK_THAT(driver.textOf("sourceText"), holds("58 " + line));

    // The export was made on another machine, so the folder is asked for, once.
    const ScratchFolder project;
    writeFile(project / "models.py", std::string(56, '\n') + "# the line before\n    " + line + "\n");
    driver.clickAndAnswer(driver.find<QPushButton>("locateSource"), project.path());
    CHECK_THAT(driver.textOf("sourceText"), holds("57 # the line before 58 " + line));
    driver.clickRow(tree, "module", "layers.1");
    CHECK_THAT(driver.textOf("sourceText"), holds("57 # the line before"));
    CHECK_FALSE(driver.shows("locateSource"));
}

TEST_CASE("Why was the first Vulkan run slow?", "[tasks]") {
    WindowDriver driver({fixture("convnet_vulkan")});
    CHECK_THAT(driver.textOf(), holds("The first run took 4.0 times as long as the others. It took 157 ms"));
    clickTallestRun(driver, 5);
    CHECK_THAT(driver.textOf("detailsHeading"),
               holds("Run 1 of 5 ■ One run of forward 157 ms Took 39.0 ms Median 4.02×"));

    driver.followLink("conv_with_clamp");
    CHECK(driver.windowState().selection().module == "blocks.6.conv");
    CHECK_THAT(driver.textOf("detailsPane"), holds("This run 115 ms in run 1"));

    driver.showPage("Operators");
    driver.click(*driver.find<QWidget>("diagnostic").findChild<QPushButton*>());
    driver.trigger("deselect");
    CHECK_THAT(driver.textOf("detailsHeading"), holds("38.8 ms Mean"));
    CHECK_FALSE(driver.shows("diagnostic"));
}

TEST_CASE("What does attention cost over all layers?", "[tasks]") {
    WindowDriver driver({sampleFolder()});
    driver.showPage("Modules");
    auto& tree = driver.find<ReportView>("modules");
    const double layerByLayer =
        totalOfModule(tree, "layers.0.attention") + totalOfModule(tree, "layers.1.attention");

    clickButton(driver, "Fold &repeated layers");
    driver.clickRow(tree, "module", "layers.*.attention");
    CHECK(totalOfModule(tree, "layers.*.attention") == Approx(layerByLayer));
    CHECK_THAT(driver.textOf("detailsHeading"),
               holds("2 modules together") && holds("391 µs Mean") && holds("41.0% Of the run"));

    clickButton(driver, "Group by &class");
    driver.clickRow(driver.find<ReportView>("module-classes"), "class", "Attention");
    CHECK_THAT(driver.textOf("detailsHeading"),
               holds("2 modules of class models.Attention") && holds("391 µs Mean"));
}

TEST_CASE("Which token was the outlier?", "[tasks]") {
    WindowDriver driver({sampleFolder()});
    driver.chooseMethod("decode");
    clickTallestRun(driver, 36);
    CHECK_THAT(driver.textOf("detailsHeading"), holds("Run 1 of 36 ■ One run of decode 1.21 ms"));
    CHECK_THAT(driver.textOf("detailsFacts"), holds("Block 6"));

    // Apart from its cold first run, one lookup stands out: the twelfth token of the first chat.
    driver.chooseMethod("token_embedding");
    clickButton(driver, "Skip &warm-up");
    CHECK_THAT(driver.textOf("detailsPane"), holds("Slowest 21.3 µs in run 13"));
    driver.followLink("run 13");
    CHECK_THAT(driver.textOf("detailsHeading"), holds("Run 13 of 39 ■ One run of token_embedding"));
}

}  // namespace etscope::test
