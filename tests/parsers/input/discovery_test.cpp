// Through readBundle(): which files are found, which are passed over, and what is said about the rest.
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "model/base/file_name.h"
#include "parsers/input_limits.h"
#include "parsers/loader.h"
#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Lengths = std::vector<std::uint64_t>;

class Folder : public ScratchFolder {
public:
    explicit Folder(const NamedFiles& files) {
        for (const auto& [name, content] : files) {
            std::filesystem::create_directories((*this / name).parent_path());
            writeFile(*this / name, content);
        }
    }
};

Bundle bundleAt(const Paths& paths) {
    return readBundle({.paths = paths}, Progress());
}

Bundle bundleOf(const NamedFiles& files) {
    return bundleAt({Folder(files).path()});
}

Bundle bundleOfOne(const std::string& name, const std::string& content) {
    return bundleAt({Folder({{name, content}}) / name});
}

/// For dumps made by dumpOfOneRun().
Lengths runLengths(const Bundle& bundle) {
    Lengths lengths;
    for (const Input<Dump>& dump : bundle.dumps) {
        lengths.push_back(dump.content.ends.at(0) - dump.content.starts.at(0));
    }
    return lengths;
}

std::string smallProgram() {
    return readFile(fixture("delegate_map/model.pte"));
}

std::string smallRecord() {
    return readFile(fixture("delegate_map/etrecord.bin"));
}

std::string loggedAs(const std::string& file, const std::string& content) {
    return "echo \"" + base64(content) + "\" | base64 -d >" + file + "\n";
}

const std::string kLfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 58744\n";

NamedFiles withStrays(NamedFiles files) {
    files.insert(files.end(), {{"notes.txt", "a stray file"},
                               {"empty", ""},
                               {"._MODEL.PTE", std::string("\0\5\26\7", 4) + std::string(60, '\0')},
                               {"firmware.hex", ":100ED00012\n"},
                               {"tickers.csv", "MARKET12,3\n"},
                               {"weights.safetensors", kLfsPointer},
                               {"checkpoint.pt", zipped({{"checkpoint/data.pkl", "x"}}).substr(0, 60)},
                               {"earlier.zip", zipped({{"etdump.etdp", dumpOfOneRun(99)}})},
                               {"data.csv.gz", gzipped("a,b\n")},
                               {"saved.db", std::string("SQLite format 3\0", 16)},
                               {"old/etdump.etdp", dumpOfOneRun(98)}});
    return files;
}

TEST_CASE("Files are known by content, among strays, in a folder or any zip of it", "[discovery]") {
    const NamedFiles files =
        withStrays({{"MODEL.PTE", smallProgram()},
                    {"mesure d'été 測定", dumpOfOneRun(7)},
                    {"swapped.pte", zipped(unzipped(smallRecord()), Packing::Deflated)}});
    const auto zipBelow = [&](const std::string& top) {
        NamedFiles entries{{"__MACOSX/" + top + "._x", "junk"}, {".DS_Store", "junk"}};
        for (const auto& [name, content] : files) {
            entries.emplace_back(top + name, content);
        }
        return zipped(entries, Packing::Deflated);
    };

    for (const Bundle& bundle :
         {bundleOf(files), bundleOfOne("a.zip", zipBelow("")), bundleOfOne("b", zipBelow("run/")),
          bundleOfOne("c.zip", zipBelow("out/run/")), bundleOfOne("d.zip", zipBelow("run\\"))}) {
        CHECK(runLengths(bundle) == Lengths{7});
        REQUIRE((bundle.program && bundle.record));
        CHECK(bundle.program->content.methods.size() == 1);
        CHECK(bundle.record->content.methods.size() == 1);
        CHECK(bundle.diagnostics.empty());
    }
    CHECK(bundleOfOne("b.zip", zipBelow("run/")).program->name == "b.zip/run/MODEL.PTE");
}

TEST_CASE("Gzip is undone, whatever it holds", "[discovery]") {
    const std::string dump = dumpOfOneRun(7);

    CHECK(runLengths(bundleOfOne("a.gz", gzipped(dump))) == Lengths{7});
    CHECK(runLengths(bundleOfOne("a.gz", gzipped(dump.substr(0, 5)) + gzipped(dump.substr(5)))) ==
          Lengths{7});
    CHECK(runLengths(bundleOf({{"console", gzipped(loggedAs("etdump.bin", dump))}})) == Lengths{7});
    CHECK(runLengths(bundleOfOne("a.zip", zipped({{"a.gz", gzipped(dump)}}))) == Lengths{7});
    CHECK(bundleOfOne("model.pte.gz", gzipped(smallProgram())).program);
}

TEST_CASE("What is too large for memory is unpacked to a file", "[discovery]") {
    const std::string mebibyte = gzipped(std::string(limits::kMiB, '\0'));
    std::string packed = gzipped("start");
    for (std::size_t size = 0; size < limits::kUnpackedInMemoryBytes; size += limits::kMiB) {
        packed += mebibyte;
    }
    const Bundle bundle =
        bundleOf({{"dump", dumpOfOneRun(7)}, {"debug_buffer.bin.gz", packed + gzipped("end")}});

    REQUIRE(bundle.debugBuffer);
    const std::string_view content = asText(bundle.debugBuffer->content);
    CHECK(content.size() == limits::kUnpackedInMemoryBytes + 8);
    CHECK((content.starts_with("start") && content.ends_with("end")));
}

TEST_CASE("Dumps come in the order given, and in natural order within a folder", "[discovery]") {
    const Folder folder({{"run10", dumpOfOneRun(10)}, {"Run2", dumpOfOneRun(2)}, {"run01", dumpOfOneRun(1)}});

    CHECK(runLengths(bundleAt({folder.path()})) == Lengths{1, 2, 10});
    CHECK(runLengths(bundleAt({folder / "run10", folder / "run01"})) == Lengths{10, 1});
    CHECK(runLengths(bundleAt({folder / "run10", folder.path(), folder / "./Run2"})) == Lengths{10, 1, 2});
    CHECK(naturallyBefore("a99999999999999999999", "a100000000000000000000"));
    CHECK(naturallyBefore("A1", "a1") != naturallyBefore("a1", "A1"));
}

TEST_CASE("A copy of a dump counts once, but a log may print the same run twice", "[discovery]") {
    const std::string dump = dumpOfOneRun(7);
    const std::string log = loggedAs("etdump.bin", dump) + "--source_time_scale cycles\n";

    const Bundle extracted = bundleOf({{"etdump.bin", dump}, {"uart.log", log}});
    CHECK(runLengths(extracted) == Lengths{7});
    CHECK(extracted.statedTick == TimeUnit::Cycles);
    REQUIRE(extracted.diagnostics.size() == 1);
    CHECK_THAT(extracted.diagnostics[0].message(), holds("uart.log: it is a copy of"));

    const Bundle twice = bundleOfOne("uart.log", log + log);
    REQUIRE(runLengths(twice) == Lengths{7, 7});
    CHECK(twice.dumps[1].name == "uart.log (dump 2)");
}

TEST_CASE("Different programs or records need a choice; copies do not", "[discovery]") {
    const bool programs = GENERATE(true, false);
    const std::string one = programs ? smallProgram() : smallRecord();
    const std::string other =
        readFile(fixture(programs ? "preserved_ops/model.pte" : "preserved_ops/etrecord.bin"));
    const auto used = [&](const Bundle& bundle) {
        return programs ? bundle.program->name : bundle.record->name;
    };
    const Folder folder({{"a", one}, {"a copy", one}, {"b", other}});

    std::vector<std::string> candidates;
    try {
        bundleAt({folder.path()});
    } catch (const ChoiceNeeded& choice) {
        candidates = choice.candidates();
        CHECK_THAT(choice.what(), holds(candidates.at(0) + ", " + candidates.at(1)));
    }
    REQUIRE(candidates == std::vector{(folder / "a").string(), (folder / "b").string()});
    CHECK(used(readBundle({.paths = {folder.path()}, .chosen = {candidates[1]}}, Progress())) == "b");
    CHECK(used(bundleAt({folder.path(), folder / "b"})) == "b");
    CHECK(used(bundleAt({folder / "a", folder / "a copy"})) == "a");
    CHECK_THROWS_AS(bundleAt({folder / "a", folder / "b"}), ChoiceNeeded);
}

TEST_CASE("A .bpte stands for the .pte that it holds", "[discovery]") {
    const std::string bundled = readFile(fixture("tensors_fp32/model.bpte"));
    const std::size_t at = bundled.find("ET12") - 4;
    const std::string program = bundled.substr(at, flatbuffers::ReadScalar<std::uint32_t>(&bundled[at - 4]));

    CHECK(bundleOf({{"a.pte", program}, {"b.bpte", bundled}, {"c.pte", program}}).program->name == "b.bpte");
    CHECK_THROWS_AS(bundleOf({{"a.pte", smallProgram()}, {"b.bpte", bundled}}), ChoiceNeeded);
}

TEST_CASE("The debug buffer is the one given, else the one found, and never a guess", "[discovery]") {
    const std::string dump = dumpOfOneRun(7);
    const auto bufferOf = [](const Bundle& bundle) {
        return bundle.debugBuffer ? std::string(asText(bundle.debugBuffer->content)) : "none";
    };

    CHECK(bufferOf(bundleOf({{"dump", dump}, {"Debug_Output.bin", "found"}, {"debug_output.log", "text"}})) ==
          "found");
    CHECK(bufferOf(bundleOfOne(
              "log", loggedAs("debug_buffer.bin", "logged") + loggedAs("etdump.bin", dump))) == "logged");
    const Folder rivals(
        {{"dump", dump}, {"debug_buffer.bin", "a"}, {"debug_output.bin", "b"}, {"raw", "given"}});
    CHECK(bufferOf(readBundle({.paths = {rivals.path()}, .debugBuffer = rivals / "raw"}, Progress())) ==
          "given");
    const Bundle undecided = bundleAt({rivals.path()});
    CHECK(bufferOf(undecided) == "none");
    CHECK(undecided.diagnostics.at(0).remedy.action == Action::ChooseDebugBuffer);
    CHECK_THROWS_WITH(readBundle({.paths = {rivals.path()}, .debugBuffer = rivals / "gone"}, Progress()),
                      holds("gone: there is no such file"));
}

TEST_CASE("A refusal is one line with the file, the cause and the remedy", "[discovery]") {
    const std::string dump = readFile(fixture("convnet_xnnpack/etdump.etdp"));
    const NamedFiles causes{
        {"empty", ""},
        {"truncated", dump.substr(0, 7)},
        {"truncated", dump.substr(0, 9000)},
        {"truncated", gzipped(dump).substr(0, 3000)},
        {"truncated", smallRecord().substr(0, 3000)},
        {"truncated", zipped({{"etdump.etdp", dump}}).substr(0, 9000)},
        {"line 1: the dump is truncated", base64(dump).substr(0, 9000)},
        {"text-mode", asUtf16(dump)},
        {"Git LFS", kLfsPointer},
        {"not an ETDump", "not a dump\n"},
        {"not an ETDump", std::string(9000, '\1')},
        {"web page", "<!DOCTYPE html>"},
        {"checkpoint", zipped({{"model/data.pkl", "x"}})},
        {"holds weights", std::string("\x10\0\0\0\0\0\0\0{\"a\":{}}", 16)},
        {"xz -d", "\xFD\x37zXZ"},
        {"tar archive", gzipped(std::string(257, 'x') + "ustar")},
        {"gzipped twice", gzipped(gzipped(dump))},
        {"holds no ETDump", zipped({{"one/etdump.etdp", dump}, {"two/etdump.etdp", dump}})},
        {"only weights", readFile(fixture("external_weights/weights.ptd"))},
    };
    // Windows allows no line feed in a name.
    const std::string control = std::filesystem::path::preferred_separator == '/' ? "\n" : "\x7f";
    for (const auto& [cause, content] : causes) {
        CHECK_THROWS_WITH(bundleOfOne("my" + control + "file", content),
                          holds("my\\") && holds("file: ") && holds(cause) && holds("; ") && !holds(control));
    }
    CHECK_THROWS_WITH(bundleAt({"/no/such/file"}), holds("/no/such/file: there is no such file"));
    CHECK_THROWS_WITH(bundleOf(withStrays({})), holds("holds no ETDump"));
    CHECK_THROWS_AS(bundleAt({}), Error);
}

TEST_CASE("A damaged file of ours is never passed over in silence", "[discovery]") {
    const auto beside = [](const std::string& name, const std::string& content) {
        return bundleOf({{"good", dumpOfOneRun(7)}, {name, content}});
    };
    const auto warningFor = [&](const std::string& name, const std::string& content) {
        const Diagnostic warning = beside(name, content).diagnostics.at(0);
        CHECK((warning.code == "file-skipped" && warning.severity == Severity::Warning));
        return warning.message();
    };

    CHECK_THROWS_WITH(beside("cut", dumpOfOneRun(8).substr(0, 50)), holds("cut: the dump is truncated"));
    CHECK_THROWS_WITH(beside("cut", smallProgram().substr(0, 200)), holds("cut: "));
    CHECK_THROWS_WITH(beside("cut", smallRecord().substr(0, 3000)), holds("cut: "));
    CHECK_THAT(warningFor("model.pte", kLfsPointer), holds("model.pte: it is a Git LFS pointer"));
    CHECK_THAT(warningFor("etrecord.bin", ""), holds("etrecord.bin: the file is empty"));
    CHECK_THAT(warningFor("etdump.etdp.xz", "\xFD\x37zXZ"), holds("xz -d"));
    CHECK_THAT(warningFor("uart", loggedAs("etdump.bin", dumpOfOneRun(8)).substr(0, 80)),
               holds("uart: line 1"));
    const std::string packedLog = gzipped(loggedAs("etdump.bin", dumpOfOneRun(8)));
    CHECK_THAT(warningFor("uart.gz", packedLog.substr(0, packedLog.size() - 9)),
               holds("gzip file is truncated"));
    CHECK_THROWS_WITH(bundleOf({{"model.pte", kLfsPointer}}), holds("model.pte: it is a Git LFS pointer"));
}

TEST_CASE("What inflates without bound is refused", "[discovery]") {
    const std::string dump = dumpOfOneRun(7);
    const auto zipStating = [&](std::uint32_t size) {
        constexpr std::size_t kSizeInDirectoryEntry = 24;
        std::string zip = zipped({{"dump", dump + std::string(100'000, '\0')}}, Packing::Deflated);
        std::memcpy(&zip[zip.rfind("PK\1\2") + kSizeInDirectoryEntry], &size, sizeof(size));
        return zip;
    };
    CHECK_THROWS_WITH(bundleOfOne("a.zip", zipStating(4'000'000'000)),
                      holds("a.zip/dump: it unpacks to more than the limit"));
    CHECK_THROWS_WITH(bundleOfOne("a.zip", zipStating(5000)), holds("more than its stated size"));

    const std::string mebibyte = gzipped(std::string(limits::kMiB, '\0'));
    std::string bomb = gzipped(dump);
    for (int i = 0; i < 1000; ++i) {
        bomb += mebibyte;
    }
    CHECK_THROWS_WITH(bundleOfOne("a.gz", bomb), holds("a.gz: it unpacks to more than the limit"));
}

TEST_CASE("Huge files of weights or data in a folder are not read", "[discovery]") {
    const Folder folder({{"dump", dumpOfOneRun(7)},
                         {"checkpoint.pt", zipped({{"checkpoint/data.pkl", "x"}})},
                         {"arrays.npz", zipped({{"a.npy", "x"}})},
                         {"data.jsonl", std::string(5000, 'x')},
                         {"endless.log", std::string(5000, 'x')}});
    for (const char* name : {"checkpoint.pt", "arrays.npz", "data.jsonl", "endless.log"}) {
        std::filesystem::resize_file(folder / name, limits::kLogBytes + 1);
    }
    const Bundle bundle = bundleAt({folder.path()});

    CHECK(runLengths(bundle) == Lengths{7});
    REQUIRE(bundle.diagnostics.size() == 1);
    CHECK_THAT(bundle.diagnostics[0].message(), holds("endless.log: the text is over the limit"));
}

TEST_CASE("Loading stops when it is cancelled", "[discovery]") {
    Progress progress([&progress](auto, double) { progress.cancel(); });
    const Folder folder({{"a", dumpOfOneRun(1)}, {"b", dumpOfOneRun(2)}, {"record", smallRecord()}});

    CHECK_THROWS_AS(readBundle({.paths = {folder.path()}}, progress), Cancelled);
}

}  // namespace
}  // namespace etscope::test
