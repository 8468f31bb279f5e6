// What a command that writes may and may not do to the files that are already there.
#include <filesystem>
#include <map>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"
#include "tests/support/packing.h"

namespace etscope::test {
namespace {

/// All that lies below a folder, with the content of each file.
std::map<std::string, std::string> snapshotOf(const ScratchFolder& folder) {
    std::map<std::string, std::string> entries;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        entries[entry.path().string()] = entry.is_regular_file() ? readFile(entry.path()) : "";
    }
    return entries;
}

void checkRefusedUntouched(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                           const std::string& cause) {
    const auto before = snapshotOf(folder);
    const CliRun run = cli(arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, holds(cause));
    CHECK((snapshotOf(folder) == before));
}

constexpr const char* kIsInput = "is one of the input files";

TEST_CASE("No input is overwritten, used or not", "[cli]") {
    const ScratchFolder folder;
    const std::string weights = readFile(fixture("external_weights/weights.ptd"));
    const NamedFiles files{{"a.etdp", dumpOfOneRun(5)},
                           {"copy_of_a.etdp", dumpOfOneRun(5)},
                           {"b.etdp.gz", gzipped(dumpOfOneRun(6))},
                           {"console.log", base64(dumpOfOneRun(7))},
                           {"cut_short.log", base64(dumpOfOneRun(8)).substr(0, 60)},
                           {"model.pte", readFile(fixture("external_weights/model.pte"))},
                           {"rival.pte", readFile(fixture("control_flow/model.pte"))},
                           {"weights.ptd", weights},
                           {"weights.zip", zipped({{"more.ptd", weights}})},
                           {"debug_buffer.bin", "\1\2"},
                           {"named_buffer", "\3\4"}};
    for (const auto& [name, content] : files) {
        writeFile(folder / name, content);
    }
    std::vector<std::string> arguments{"report",
                                       "runs",
                                       folder.path(),
                                       folder / "model.pte",
                                       folder / "weights.zip",
                                       "--debug-buffer",
                                       folder / "named_buffer",
                                       "-o",
                                       folder / "runs.txt"};
    CHECK(cli(arguments).status == 0);
    // An earlier result among the inputs is not one of them.
    CHECK(cli(arguments).status == 0);
    for (const auto& [name, content] : files) {
        INFO(name);
        arguments.back() = folder / name;
        checkRefusedUntouched(folder, arguments, kIsInput);
    }
}

TEST_CASE("No command overwrites an input through a link", "[cli]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    const std::string dump = folder / "etdump.etdp";
    const std::string out = folder / "out";
    const std::string link = folder / "out/runs.csv";
    std::filesystem::create_directory(out);
#ifdef _WIN32
    // MinGW makes no symbolic links.
    std::filesystem::create_hard_link(dump, link);
#else
    std::filesystem::create_symlink(dump, link);
#endif
    std::filesystem::create_hard_link(folder / "debug_buffer.bin", folder / "out/tensor_0.npy");
    for (const char* option : {"--session", "--html", "--trace"}) {
        checkRefusedUntouched(folder, {"export", dump, option, link}, kIsInput);
    }
    checkRefusedUntouched(folder, {"export", dump, "--csv", out}, kIsInput);
    checkRefusedUntouched(folder, {"export", folder.path(), "--npy", out}, kIsInput);
    checkRefusedUntouched(folder, {"sql", "SELECT 1", link, "-o", dump}, kIsInput);
    checkRefusedUntouched(folder, {"inspector", "--etdump_path", dump, "--tsv_path", link}, kIsInput);
    checkRefusedUntouched(
        folder, {"compare", "methods", "--base", fixture("control_flow"), "--new", dump, "-o", link},
        kIsInput);
}

TEST_CASE("The buffer that is opened beside a session is an input", "[cli]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    REQUIRE(cli({"export", folder / "etdump.etdp", "--session", folder / "saved"}).status == 0);
    const std::string buffer = folder / "debug_buffer.bin";
    checkRefusedUntouched(folder, {"export", folder / "saved", buffer, "--html", buffer}, kIsInput);
}

TEST_CASE("An export writes all of its targets or none", "[cli]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    writeFile(folder / "saved", "earlier");
    // The trace is written after the reports and the session, and a program alone has no runs for it.
    checkRefusedUntouched(folder,
                          {"export", fixture("control_flow/model.pte"), "--csv", folder / "new/tables",
                           "--session", folder / "saved", "--trace", folder / "trace"},
                          "no runs to trace");
    std::filesystem::create_directories(folder / "tables/size.csv");
    checkRefusedUntouched(folder,
                          {"export", folder.path(), "--npy", folder / "tensors", "--csv", folder / "tables"},
                          "size.csv: cannot be written");
    checkRefusedUntouched(folder,
                          {"export", folder.path(), "--html", folder / "a", "--trace", folder / "./a"},
                          "two outputs would be written to this file");
    checkRefusedUntouched(folder, {"export", folder.path(), "--csv", folder / "saved"},
                          "the folder cannot be made");

    CHECK(cli({"export", folder.path(), "--csv", folder / "all/", "--html", folder / "all/page"}).status ==
          0);
    CHECK(std::filesystem::exists(folder / "all/page"));
}

TEST_CASE("No recording is overwritten, though it is no input", "[cli]") {
    const ScratchFolder folder;
    const std::string dump = dumpOfOneRun(5);
    const NamedFiles files{{"dump", dump},
                           {"cut_short", dump.substr(0, 10)},
                           {"program", readFile(fixture("control_flow/model.pte"))},
                           {"record", readFile(fixture("twin_methods/etrecord.bin"))},
                           {"weights", readFile(fixture("external_weights/weights.ptd"))},
                           {"bundle", zipped({{"etdump.etdp", dump}})},
                           {"packed", gzipped(dump)},
                           {"log", readFile(fixture("dumps/convnet_portable_console.log"))},
                           {"long_log", std::string((1 << 20) - 12, '\n') + base64(dump)},
                           {"debug_buffer.bin", "\1\2"}};
    const std::string input = fixture("control_flow");
    for (const auto& [name, content] : files) {
        INFO(name);
        const std::string file = folder / name;
        writeFile(file, content);
        for (const char* option : {"--html", "--trace", "--session"}) {
            checkRefusedUntouched(folder, {"export", option, file, input}, "so it is not replaced");
        }
        checkRefusedUntouched(folder, {"report", "runs", "-o", file, input}, file);
    }
    writeFile(folder / "size.csv", dump);
    checkRefusedUntouched(folder, {"export", input, "--csv", folder.path()}, "size.csv: holds an ETDump");
}

TEST_CASE("A session gives way only to a session, a read-only file to nothing", "[cli]") {
    const ScratchFolder folder;
    const std::string input = fixture("control_flow");
    const std::string file = folder / "file";
    for (const char* option : {"--html", "--trace", "--session", "--session"}) {
        CHECK(cli({"export", input, option, file}).status == 0);
    }
    checkRefusedUntouched(folder, {"export", input, "--html", file}, "is a saved session");
    checkRefusedUntouched(folder, {"report", "runs", input, "-o", file}, "is a saved session");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    checkRefusedUntouched(folder, {"export", input, "--session", file}, "is read-only");
}

TEST_CASE("Arrays replace arrays, and no dump", "[cli]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {1, 2, 3, 4});
    const std::vector<std::string> command{"export", folder.path(), "--npy", folder / "out"};
    CHECK(cli(command).status == 0);
    CHECK(cli(command).status == 0);
    writeFile(folder / "out/tensor_0.npy", dumpOfOneRun(5));
    checkRefusedUntouched(folder, command, "tensor_0.npy: holds an ETDump");
}

TEST_CASE("A dash and /dev/stdout are standard output", "[cli]") {
    const std::string input = fixture("control_flow");
    const std::string printed = cli({"report", "runs", input}).out;
    CHECK(cli({"report", "runs", input, "-o", "-"}).out == printed);
    CHECK(cli({"export", input, "--csv", "-"}).status == 2);
    CHECK_FALSE(std::filesystem::exists("-"));
    LEAVE_OUT_ON_WINDOWS("it has no /dev/stdout");
    CHECK(cli({"report", "runs", input, "-o", "/dev/stdout"}).out == printed);
}

}  // namespace
}  // namespace etscope::test
