#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"
#include "tests/views/support/window_driver.h"
#include "views/assignment/option_text.h"
#include "views/shell/sidebar/diagnostic_title.h"
#include "views/table/report_view.h"

namespace etscope::test {
namespace {

TEST_CASE("An assignment is offered as an option that a shell can take", "[wording]") {
    CHECK(optionText({"forward", "prefill", BlockSet::parse("1,12")}) == "--assign forward:prefill=1,12");
    CHECK(optionText({"it's $x", "", BlockSet::parse("2")}) == R"(--assign 'it'\''s $x=2')");
}

TEST_CASE("The sidebar names a warning in words, and not by its code", "[wording]") {
    CHECK(diagnosticTitle("inner-exceeds-call") == "A backend's times do not add up");
    CHECK(diagnosticTitle("failed-run") == "Failed run");
}

TEST_CASE("The window names its own controls as remedies", "[wording]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    WindowDriver driver({folder / "etdump.etdp"});
    driver.showPage("Tensors");
    driver.clickRow(driver.find<ReportView>("tensors"), "tensor", "0");
    CHECK_THAT(driver.textOf(), holds("not open; add it with File ▸ Add Files") && !holds("--debug-buffer"));
}

}  // namespace
}  // namespace etscope::test
