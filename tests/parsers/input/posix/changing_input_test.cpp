// Files that are cut short, rewritten or removed while they are open, which Windows does not allow.
#include <chrono>
#include <fstream>

#include "model/base/task.h"
#include "model/queries/contents/logged_tensors.h"
#include "parsers/input/storage/watched_file.h"
#include "parsers/loader.h"
#include "parsers/program/program_parser.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/logged_run.h"
#include "tests/support/packing.h"
#include "tests/support/program_writer.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

enum class Change { Emptied, Rewritten, Removed };

void change(const std::filesystem::path& path, Change how) {
    if (how == Change::Removed) {
        std::filesystem::remove(path);
        return;
    }
    const auto written = std::filesystem::last_write_time(path);
    const std::size_t size = std::filesystem::file_size(path);
    writeFile(path,
              std::string(how == Change::Rewritten ? std::min<std::size_t>(size, 1U << 22U) : 0, '\x7F'));
    std::filesystem::resize_file(path, how == Change::Rewritten ? size : 0);
    // A test is quicker than the file system's clock.
    std::filesystem::last_write_time(path, written + std::chrono::seconds(1));
}

/// Opens `path`, and changes `victim` when the stage is first reported.
void requireChangeNoticed(const std::filesystem::path& path, const std::filesystem::path& victim,
                          std::string_view stage, Change how) {
    bool changed = false;
    const Progress progress([&](std::string_view now, double /*fraction*/) {
        if (now == stage && !std::exchange(changed, true)) {
            change(victim, how);
        }
    });
    CAPTURE(stage, how);
    REQUIRE_THROWS_WITH(
        loadProfile({{path}}, progress),
        holds(victim.string() + (how == Change::Removed ? ": the file was removed" : ": the file changed")));
}

SharedBytes mapWatched(const std::filesystem::path& path) {
    const auto file = std::make_shared<WatchedFile>(path);
    return file->map(OpenFile::existing(path));
}

}  // namespace

TEST_CASE("A file that changes during a load is named", "[input][threads]") {
    const char* name = GENERATE("etdump.etdp", "model.pte", "etrecord.bin");
    const char* stage = GENERATE("Checking the ETDump", "Finding each event's module");
    const Change how = GENERATE(Change::Emptied, Change::Rewritten, Change::Removed);
    const ScratchFolder folder;
    std::filesystem::copy(fixture("convnet_xnnpack"), folder.path());
    requireChangeNoticed(folder.path(), folder / name, stage, how);
}

TEST_CASE("So is an archive, a log or a session", "[input]") {
    const Change how = GENERATE(Change::Emptied, Change::Rewritten, Change::Removed);
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "input";
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    for (const std::string& packed : {zipped({{"a", dump}, {"b", dump}}), gzipped(dump) + gzipped(dump)}) {
        writeFile(path, packed);
        requireChangeNoticed(path, path, "Unpacking", how);
    }
    writeFile(path, std::string(1U << 20U, '.') + "\n" + base64(dump));
    requireChangeNoticed(path, path, "Reading the log", how);
    const std::filesystem::path session = folder / "saved.etscope";
    REQUIRE(cli({"export", "--session", session, fixture("convnet_xnnpack/etdump.etdp")}).status == 0);
    requireChangeNoticed(session, session, "Reading the session", how);
}

TEST_CASE("Another program's log may grow in the folder that is being opened", "[input]") {
    const ScratchFolder folder;
    std::filesystem::copy(fixture("convnet_xnnpack/etdump.etdp"), folder.path());
    const std::string log = "#[RUN " + std::string(1U << 20U, '.') + "\n";
    writeFile(folder / "build.log", log);
    std::size_t lines = 0;
    const Progress progress([&](std::string_view stage, double /*fraction*/) {
        if (stage == "Reading the log") {
            writeFile(folder / "build.log", log + std::string(++lines, '\n'));
        }
    });
    CHECK(readBundle({{folder.path()}}, progress).dumps.size() == 1);
    CHECK(lines > 0);
}

TEST_CASE("Frozen bytes outlast their file, and the others read as zeros", "[input]") {
    constexpr std::size_t kPart = 100'001;
    const ScratchFolder folder;
    writeFile(folder / "file", std::string(4 * kPart, 'a'));
    const SharedBytes mapped = mapWatched(folder / "file");
    freeze(mapped.bytes.subspan(kPart, kPart));
    CHECK(std::ranges::count(mapped.bytes, 'a') == 4 * kPart);
    change(folder / "file", Change::Emptied);
    CHECK(std::ranges::count(mapped.bytes.subspan(kPart, kPart), 'a') == kPart);
    CHECK(mapped.bytes.back() == 0);
    CHECK_THROWS_WITH(freeze(mapped.bytes), holds("file: the file changed"));
}

TEST_CASE("Many frozen bytes stay too, and the writer gets its turn", "[input][threads]") {
    const ScratchFolder folder;
    const std::string content(5U << 20U, 'a');
    writeFile(folder / "file", content);
    // A file that is open for writing cannot be leased, and is copied.
    std::ofstream earlierWriter;
    if (GENERATE(false, true)) {
        earlierWriter.open(folder / "file", std::ios::app);
    }
    SharedBytes mapped = mapWatched(folder / "file");
    freeze(mapped.bytes);
    std::future<void> writer = startTask([&] { writeFile(folder / "file", "b"); });
    writer.wait_for(std::chrono::milliseconds(50));
    CHECK((asText(mapped.bytes) == content));
    mapped.owner.reset();
    writer.get();
    CHECK_THROWS_WITH(mapped.source->requireUnchanged(), holds("the file changed"));
}

TEST_CASE("A program's tables are copied, and its inline weights are not", "[input]") {
    ProgramWriter writer;
    const int weights = writer.constant(std::vector<float>(1U << 18U, 1.1F));
    writer.kernel("aten::relu", {weights, weights});
    const ScratchFolder folder;
    writeFile(folder / "model.pte", writer.finish({}, {}));
    const SharedBytes mapped = mapWatched(folder / "model.pte");
    const std::string before(asText(mapped.bytes));
    parseProgram(mapped.bytes);
    change(folder / "model.pte", Change::Rewritten);
    const std::string_view after = asText(mapped.bytes);
    CHECK(after[after.size() / 2] == '\x7F');
    CHECK(after.substr(0, 200) == before.substr(0, 200));
    CHECK(after.ends_with(before.substr(before.size() - 16)));
}

TEST_CASE("Tensors are never read from a debug buffer that has changed", "[input]") {
    const Change how = GENERATE(Change::Emptied, Change::Rewritten, Change::Removed);
    const bool large = GENERATE(false, true);
    const ScratchFolder folder;
    const std::vector<float> values{1, 2, 3, 4};
    writeLoggedRun(folder, values);
    const std::filesystem::path buffer = folder / "debug_buffer.bin";
    std::filesystem::resize_file(buffer, large ? 300U << 20U : 16);
    const auto profile = openPaths({folder.path()});
    const LoggedTensor tensor = readLoggedTensor(*profile, LoggedTensorId(0));
    const RawTensor shown = valuesOf(*profile, tensor);

    change(buffer, how);
    CHECK(asText(shown.data) == bytesOfNumbers(values));
    if (large) {
        CHECK_THROWS_WITH(valuesOf(*profile, tensor), holds(buffer.string() + ": the file"));
    } else {
        CHECK(asText(valuesOf(*profile, tensor).data) == bytesOfNumbers(values));
    }
}

}  // namespace etscope::test
