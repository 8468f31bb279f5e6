#include <algorithm>

#include "model/reports/report.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {

TEST_CASE("paths alone print the overview, with warnings apart", "[cli]") {
    const CliRun run = cli({fixture("convnet_xnnpack")});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, holds("forward: 20 runs, median 1.18 ms, mean 1.33 ms"));
    CHECK_THAT(run.out, holds("1. cumsum falls back to the CPU"));
    CHECK_THAT(run.err, holds("--skip 1. [cold-first-run]"));
}

TEST_CASE("options may stand before, between and after the paths", "[cli]") {
    const CliRun run = cli({"report", "methods", "--assign", "small=2,4", fixture("twin_methods/etdump.etdp"),
                            "--assign", "large=3", fixture("twin_methods/model.pte"), "--method=small",
                            "--skip", "1", "--unit", "us", "--format", "csv"});
    REQUIRE(run.status == 0);
    CHECK(parseCsvRows(run.out).only()["mean_us"] == "97.281");
}

TEST_CASE("the exported files are the reports", "[cli]") {
    const ScratchFolder folder;
    const std::string bundle = fixture("preserved_ops");
    REQUIRE(cli({"export", bundle, "--csv", folder / "new/folder"}).status == 0);
    for (const Report& report : allReports()) {
        const std::string name(report.name);
        CHECK(readFile(folder / ("new/folder/" + name + ".csv")) ==
              cli({"report", name, bundle, "--format", "csv"}).out);
    }
}

TEST_CASE("bad usage is one line and status 2", "[cli]") {
    using Case = std::pair<std::vector<std::string>, std::string>;
    auto [arguments, expected] = GENERATE(
        Case{{"report", "nope"}, "there is no report nope"},
        Case{{"report", "runs", "--method", "nope"}, "the methods are forward"},
        Case{{"report", "runs", "--skip", "-1"}, "--skip"},
        Case{{"report", "runs", "--runs", "500"}, "no block 500"},
        Case{{"report", "runs", "--format", "xml"}, "table|csv"},
        Case{{"report", "runs", "--assign", "forward"}, "not of the form METHOD=BLOCKS"},
        Case{{"report", "runs", "--unit", "cycles"}, "--clock-hz"},
        Case{{"report", "runs", "--nope"}, "--nope"},
        Case{{"report", "events", "--module", "nope"}, "no module nope"},
        Case{{"report", "operators", "--backend", "nope"}, "no backend nope"}, Case{{"export"}, "--csv"});
    arguments.push_back(fixture("control_flow"));
    const CliRun run = cli(arguments);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, holds(expected));
    CHECK(std::ranges::count(run.err, '\n') == 1);
}

TEST_CASE("no format sends a file's control characters to a terminal", "[cli]") {
    DumpWriter writer;
    writer.add({.name = "native_call_\x1b[2J", .instruction = 0, .end = 5});
    writer.add({.name = "Method::execute", .end = 5});
    writer.endBlock();
    const ScratchFolder folder;
    writeFile(folder / "a.etdp", writer.finish());
    std::vector<std::string> arguments{folder.path()};
    if (const std::string format = GENERATE("", "table", "csv", "tsv", "json", "markdown"); !format.empty()) {
        arguments = {"report", "operators", folder.path(), "--format", format};
    }
    const std::string out = cli(arguments, true).out;
    CHECK(out.find("2J") != out.npos);
    CHECK(out.find('\x1b') == out.npos);
}

TEST_CASE("a gate does not pass over a method that changed its name", "[cli]") {
    const std::string bundle = fixture("export_modules_only");
    std::vector<std::string> arguments{"compare", "methods", "--fail-over", "5",
                                       "--base",  bundle,    "--new",       bundle};
    CHECK(cli(arguments).status == 0);
    arguments.insert(arguments.end(), {"--new-assign", "embed:renamed=3,7,11"});
    const CliRun run = cli(arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, holds("embed ran only in the base build"));
}

TEST_CASE("memory and size say when their program is not the one that ran", "[cli]") {
    const ScratchFolder folder;
    const std::string dump = fixture("convnet_xnnpack/etdump.etdp");
    const std::string other = fixture("control_flow/model.pte");
    const std::string caveat =
        "The memory and size figures still come from model.pte, which is not the program that ran.";
    REQUIRE(cli({"export", dump, other, "--session", folder / "saved", "--html", folder / "page"}).status ==
            0);
    CHECK_THAT(readFile(folder / "page"),
               holds("<h2>The program</h2>\n<p class=warning><b>warning:</b> " + caveat));

    const CliRun alone = cli({"report", "size", other});
    CHECK(alone.err.empty());
    for (const CliRun& run :
         {cli({"report", "size", dump, other}), cli({"report", "size", folder / "saved"})}) {
        CHECK(run.out == alone.out);
        CHECK_THAT(run.err, holds("export. " + caveat + " [program-mismatch]"));
    }
}

TEST_CASE("the legend is true of a run that was timed whole", "[cli]") {
    CHECK_THAT(cli({"report", "methods", fixture("dumps/convnet_portable_whole_runs_only.etdp")}).out,
               holds("≥0") && holds("time that cannot be split"));
}

TEST_CASE("help lists each report on a line of its own, as the completions expect", "[cli]") {
    const std::string help = cli({"report", "--help"}).out;
    for (const Report& report : allReports()) {
        CHECK_THAT(help, holds("\n  " + std::string(report.name) + " "));
    }
    CHECK_THAT(cli({"compare", "--help"}).out,
               holds("--fail-over") && holds("\n  module-tree ") && holds("\n  tensors "));
    CHECK_THAT(cli({"--help"}).out, holds("\n  inspector ") && holds("\n  etscope-cli bundle/  "));
}

}  // namespace etscope::test
