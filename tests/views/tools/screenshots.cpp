// Not a test: the `screenshots` target runs it to redraw the manual's pictures.
#include <QImage>

#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/views/support/window_driver.h"
#include "views/widgets/text.h"

namespace etscope::test {
namespace {

void photograph(WindowDriver& driver, const std::string& name) {
    const QImage picture = driver.window().grab().toImage().convertToFormat(QImage::Format_RGB32);
    REQUIRE(picture.save(pathText(sourcePath("docs/images") / name), "PNG", 0));
}

}  // namespace

TEST_CASE("The manual's pictures", "[.screenshots]") {
    WindowDriver driver({sourcePath("resources/sample")});
    photograph(driver, "overview.png");

    driver.showPage("Graph");
    photograph(driver, "graph.png");

    driver.showPage("Modules");
    driver.clickRow(driver.find<ReportView>("modules"), "module", "layers.0.attention");
    photograph(driver, "modules.png");

    driver.open({sourcePath("resources/sample-mended")});
    driver.trigger("compareFolder", sourcePath("resources/sample"));
    photograph(driver, "compare.png");

    driver.trigger("darkColors");
    driver.open({fixture("convnet_vulkan")});
    driver.followLink("in run 1");
    driver.showPage("Timeline");
    photograph(driver, "timeline.png");
    driver.trigger("lightColors");
}

}  // namespace etscope::test
