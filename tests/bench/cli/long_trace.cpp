#include <random>

#include "parsers/dump/dump_parser.h"
#include "tests/bench/cli/inputs.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"

namespace etscope::bench {
namespace {

/// Writes a block with its times stretched and moved to `now`, and returns when it ends.
std::uint64_t replayBlock(const Dump& dump, const DumpBlock& block, std::uint64_t now, double stretch,
                          test::DumpWriter& writer) {
    const std::vector<EventKeyId>& keys = dump.patterns[block.pattern].events;
    // The last event encloses all the others.
    const std::size_t outermost = block.firstEvent + keys.size() - 1;
    const auto moved = [&](std::uint64_t reading) {
        return now +
               static_cast<std::uint64_t>(static_cast<double>(reading - dump.starts[outermost]) * stretch);
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const EventKey& key = dump.keys[keys[i]];
        writer.add({.name = key.name,
                    .instruction = key.instruction ? key.instruction->value() : -1,
                    .start = moved(dump.starts[block.firstEvent + i]),
                    .end = moved(dump.ends[block.firstEvent + i]),
                    .delegateText = key.delegateId});
    }
    writer.endBlock(block.name);
    return moved(dump.ends[outermost]);
}

}  // namespace

void writeLongTrace(const std::filesystem::path& source, std::size_t events,
                    const std::filesystem::path& folder) {
    const std::string bytes = test::readFile(source / kDumpName);
    const Dump dump = parseDump(asBytes(bytes), Progress());
    std::mt19937 random(1);
    std::uniform_real_distribution<double> stretch(0.9, 1.1);
    test::DumpWriter writer;
    std::uint64_t now = 0;
    for (std::size_t index = 0, written = 0; written < events; ++index) {
        const DumpBlock& block = dump.blocks[index % dump.blocks.size()];
        if (index < dump.blocks.size() || block.name == "Execute") {
            now = replayBlock(dump, block, now + 20'000, stretch(random), writer);
            written += dump.patterns[block.pattern].events.size();
        }
    }
    test::writeFile(folder / kDumpName, writer.finish());
    std::filesystem::copy_file(source / kProgramName, folder / kProgramName);
    std::filesystem::copy_file(source / kRecordName, folder / kRecordName);
}

}  // namespace etscope::bench
