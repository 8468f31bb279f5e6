#include "app/cli/record/process.h"

#include "tests/app/record/record_run.h"

namespace etscope::test {

TEST_CASE("A child gets its words as they were, and its lines arrive without CR", "[record]") {
    const Words words{"echo",    "",           "a b",     R"("quoted")", R"(C:\a folder\)",
                      R"(\\"\)", "%PATH% & ^", "été 測定"};
    Words lines;
    ProcessRequest request{.command = {ETSCOPE_STAND_IN},
                           .onLine = [&](std::string_view line) { lines.emplace_back(line); }};
    request.command.insert(request.command.end(), words.begin(), words.end());
    CHECK(runProcess(request, Progress()).succeeded());
    CHECK(lines == words);
}

TEST_CASE("A child has its folder and its input, and more output than a pipe holds", "[record]") {
    const ScratchFolder folder;
    const std::string text(3U << 20U, 'a');
    std::filesystem::create_directory(folder / "測定");
    writeFile(folder / "input", text);
    const ProcessResult result = runProcess(
        {.command = {ETSCOPE_STAND_IN, "cat"}, .folder = folder / "測定", .input = folder / "input"},
        Progress());
    CHECK((result.out == text));
    CHECK(result.err == "測定");
    CHECK(result.status == 7);
}

TEST_CASE("A child that crashes, hangs or cannot start is told apart", "[record]") {
    const Progress progress;
    CHECK(signalDescription(runProcess({{ETSCOPE_STAND_IN, "crash"}}, progress).signal) ==
          "Segmentation fault");
    const ProcessRequest hanging{.command = {ETSCOPE_STAND_IN, "sleep"}, .limit = std::chrono::seconds(0)};
    CHECK(signalDescription(runProcess(hanging, progress).signal) == "Killed");
    CHECK_THAT(runProcess({{"no-such-program"}}, progress).startFailure, holds("No such file"));
    CHECK_THAT(runProcess({{"python.BAT"}}, progress).startFailure, holds("batch file"));
}

TEST_CASE("Cancelling ends the child", "[record]") {
    Progress progress;
    const ProcessRequest request{.command = {ETSCOPE_STAND_IN, "sleep"},
                                 .onLine = [&](std::string_view /*line*/) { progress.cancel(); }};
    CHECK_THROWS_AS(runProcess(request, progress), Cancelled);
}

TEST_CASE("A runner records into a folder, and again into the same", "[record]") {
    const ScratchFolder folder;
    _putenv_s("STAND_IN_DUMP", fixture("recordings/small.etdp").string().c_str());
    for (int time = 0; time < 2; ++time) {
        requireRecorded(recordInto(folder / "été 測定", {"--runner", ETSCOPE_STAND_IN, "--method", "small"}));
        CHECK(recordedRows(folder / "été 測定", "methods").only({{"method", "small"}})["runs"] == "2");
        CHECK(contentsOf(folder / "été 測定").size() == 4);
    }
}

TEST_CASE("etscope-cli takes any name, and prints the bytes that it would write to a file", "[cli]") {
    const ScratchFolder folder;
    const std::string input = folder / "été 測定";
    std::filesystem::copy(fixture("control_flow"), input);
    const ProcessResult result = runProcess({{ETSCOPE_CLI, "report", "runs", input}}, Progress());
    CHECK(result.succeeded());
    CHECK(result.out == cli({"report", "runs", input}).out);
    CHECK(runProcess({{ETSCOPE_CLI, "report", "runs", input, "-o", "NUL"}}, Progress()).succeeded());
}

}  // namespace etscope::test
