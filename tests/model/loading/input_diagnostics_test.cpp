// Files that open, but of which a part cannot be used.
#include "parsers/dump/dump_parser.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"
#include "tests/support/packing.h"
#include "tests/support/reports.h"
#include "tests/support/scripted_device.h"

namespace etscope::test {
namespace {

NamedFiles convnetRecordEntries() {
    return unzipped(readFile(fixture("convnet_xnnpack/etrecord.bin")));
}

std::set<std::string> codesWithRecord(const NamedFiles& entries, const std::filesystem::path& rest) {
    const ScratchFolder folder;
    writeFile(folder / "etrecord.bin", zipped(entries));
    return diagnosticCodes(*openPaths({folder.path(), rest}));
}

}  // namespace

TEST_CASE("A record without a graph or without a map says which it lacks", "[matching]") {
    const std::filesystem::path dump = fixture("convnet_xnnpack/etdump.etdp");
    NamedFiles entries = convnetRecordEntries();
    const std::set<std::string> usual = codesWithRecord(entries, dump);
    CHECK_FALSE((usual.contains("record-empty") || usual.contains("record-unmapped")));

    const bool keepsGraph = GENERATE(false, true);
    std::erase_if(entries, [&](const auto& entry) {
        return entry.first != "ETRECORD_V0" && entry.first.ends_with("_map") == keepsGraph;
    });
    const std::set<std::string> codes = codesWithRecord(entries, dump);
    CHECK(codes.contains("record-empty") == !keepsGraph);
    CHECK(codes.contains("record-unmapped") == keepsGraph);
}

TEST_CASE("Reference outputs that cannot be read matter only beside logged values", "[contents]") {
    NamedFiles entries = convnetRecordEntries();
    const ScratchFolder logged;
    writeLoggedRun(logged, {1, 2, 3, 4});
    CHECK_FALSE(codesWithRecord(entries, logged.path()).contains("references-unread"));
    std::erase_if(entries, [](const auto& entry) { return entry.first == "reference_outputs"; });
    entries.emplace_back("reference_outputs", "no pickle");
    CHECK(codesWithRecord(entries, logged.path()).contains("references-unread"));
    CHECK_FALSE(
        codesWithRecord(entries, fixture("convnet_xnnpack/etdump.etdp")).contains("references-unread"));
}

TEST_CASE("What is logged over the limit is left out, with a warning", "[contents]") {
    // Each value holds the 1 MiB id, so 127 fit in the limit of 128 MiB.
    const int values = GENERATE(2, 200);
    DumpWriter writer;
    flatbuffers::FlatBufferBuilder& builder = writer.builder();
    const auto id = builder.CreateString(std::string(1U << 20U, 'x'));
    for (int i = 0; i < values; ++i) {
        const auto value =
            etdump::CreateValue(builder, etdump::ValueKind::Tensor, etdump::CreateTensor(builder, 6));
        writer.add(
            etdump::CreateEvent(builder, 0, 0, etdump::CreateDebugEvent(builder, 0, 0, value, -1, id)));
    }
    writer.add({.name = "Method::execute", .start = 1, .end = 9});
    writer.endBlock();
    Bundle bundle;
    bundle.dumps.push_back(
        {.name = "logged.etdp", .content = parseDump(asBytes(writer.finish()), Progress())});
    std::vector<LoggedValue>& kept = bundle.dumps[0].content.logged.values;
    CHECK(std::ssize(kept) == std::min(values, 127));
    // Storing them all would only take time.
    kept.resize(1);
    const auto profile = ScriptedDevice().endRun().profile(std::move(bundle));
    CHECK(diagnosticCodes(*profile).contains("tensors-left-out") == (values > 127));
}

}  // namespace etscope::test
