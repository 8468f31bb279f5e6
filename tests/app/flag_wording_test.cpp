#include "model/queries/findings/diagnose.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

TEST_CASE("A diagnostic's file, cause and remedy are fields, which a session keeps", "[wording]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    const std::string dump = folder / "etdump.etdp";
    REQUIRE(cli({"export", dump, "--session", folder / "saved"}).status == 0);
    for (const std::string& input : {dump, (folder / "saved").string()}) {
        const std::vector<Diagnostic> all = diagnose(*openPaths({input}), {}, Progress());
        const auto found = std::ranges::find(all, "no-debug-buffer", &Diagnostic::code);
        REQUIRE(found != all.end());
        CHECK(found->file == (input == dump ? dump : "etdump.etdp"));
        CHECK(found->cause ==
              "etdump.etdp lists logged tensors, but their values are in a separate debug buffer file that "
              "is not open");
        CHECK(found->remedy == Remedy{"open that file too.", Action::AddDebugBuffer});

        const std::string message = found->cause + "; open that file too (--debug-buffer).";
        CHECK_THAT(cli({"report", "runs", input}).err, holds(message));
        CHECK_THAT(cli({"report", "diagnostics", input, "--format", "csv"}).out, holds(message));
        CHECK_THAT(cli({"sql", "SELECT message FROM diagnostics", input, "--format", "csv"}).out,
                   holds(message));
        CHECK_THAT(cli({"sql", "SELECT message FROM et_diagnostic", input, "--format", "csv"}).out,
                   holds(found->cause + "; open that file too."));
    }
}

TEST_CASE("The command line's errors name the flag that mends them", "[wording]") {
    const std::string bundle = fixture("twin_methods");
    CHECK_THAT(cli({"report", "runs", bundle, "--tick", "cycles", "--unit", "ms"}).err,
               holds("without a clock rate; give it with --clock-hz\n"));
    CHECK_THAT(cli({"compare", "methods", "--base", bundle, "--new", bundle, "--new-tick", "cycles"}).err,
               holds("the other build in units of time; give its clock rate with --new-clock-hz\n"));
}

}  // namespace
}  // namespace etscope::test
