#include "tests/app/record/record_run.h"

namespace etscope::test {
namespace {

TEST_CASE("A new recording replaces all of the earlier one, and nothing else", "[record]") {
    const StandIns standIns;
    const std::filesystem::path folder = standIns / "out";
    requireRecorded(recordInto(folder, {"--runner", standIns.runner()}));
    writeFile(folder / "notes.txt", "mine");
    requireRecorded(recordInto(folder, {"--runner", standIns.runner(), "--method", "small"}));
    CHECK(recordedRows(folder).column("method") == Words{"small"});
    Words names;
    for (const auto& [name, content] : contentsOf(folder)) {
        names.push_back(name);
    }
    CHECK(names == Words{"etdump.etdp", "etrecord.bin", "model.pte", "notes.txt", "recording.json"});
}

TEST_CASE("A file that no recording made is never replaced or mixed in", "[record]") {
    const StandIns standIns;
    const std::string runner = standIns.runner();
    const auto check = [&](const std::string& name, const std::string& content) {
        const ScratchFolder folder;
        writeFile(folder / name, content);
        checkOneError(recordInto(folder.path(), {"--runner", runner}), {name, "another folder"});
        CHECK(contentsOf(folder.path()) == std::map<std::string, std::string>{{name, content}});
    };
    check("model.pte", readFile(fixture("control_flow/model.pte")));
    check("other.pte", readFile(fixture("control_flow/model.pte")));
    check("from_the_phone.bin", readFile(fixture("twin_methods/etdump.etdp")));
    check("etrecord.bin", "anything");
    check("recording.json", "{}");
    check("etdump_2.etdp", "found only when the new files arrive");
}

TEST_CASE("A file of a recording that has since changed is the user's", "[record]") {
    const StandIns standIns;
    requireRecorded(recordInto(standIns / "out", {"--runner", standIns.runner()}));
    writeFile(standIns / "out/etdump_1.etdp", readFile(fixture("twin_methods/etdump.etdp")));
    const auto before = contentsOf(standIns / "out");
    checkOneError(recordInto(standIns / "out", {"--runner", standIns.runner()}), {"etdump_1.etdp"});
    CHECK(contentsOf(standIns / "out") == before);
}

TEST_CASE("An earlier recording is put back when the new one cannot take its place", "[record]") {
    const StandIns standIns;
    requireRecorded(recordInto(standIns / "out", {"--runner", standIns.runner(), "--method", "small"}));
    std::filesystem::create_directory(standIns / "out/etdump_2.etdp");
    const auto before = contentsOf(standIns / "out");
    checkOneError(recordInto(standIns / "out", {"--runner", standIns.runner()}), {"etdump_2.etdp"});
    CHECK(contentsOf(standIns / "out") == before);
}

TEST_CASE("The program may lie in the folder, and then stays the user's", "[record]") {
    const StandIns standIns;
    const ScratchFolder folder;
    const std::string runner = standIns.runner();
    std::filesystem::copy(twinsProgram(), folder / "mine.pte");
    requireRecorded(recordInto(folder.path(), {"--runner", runner}, folder / "mine.pte"));
    requireRecorded(recordInto(folder.path(), {"--runner", runner}, folder / "mine.pte"));
    CHECK(recordedRows(folder.path()).size() == 2);
    checkOneError(recordInto(folder.path(), {"--runner", runner}, fixture("control_flow/model.pte")),
                  {"mine.pte"});
    CHECK(readFile(folder / "mine.pte") == readFile(twinsProgram()));
}

TEST_CASE("A partitioner's log comes along", "[record]") {
    const StandIns standIns;
    requireRecorded(
        recordInto(standIns / "out", {"--python", standIns.python()}, fixture("verdicts_vulkan/model.pte")));
    CHECK(readFile(standIns / "out/export.log") == readFile(fixture("verdicts_vulkan/export.log")));
}

}  // namespace
}  // namespace etscope::test
