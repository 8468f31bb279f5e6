#include <stdexcept>

#include "model/base/error.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/records/tensors/tensor_statistics.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/input/log/console_log.h"
#include "parsers/pickle/references.h"
#include "parsers/program/program_parser.h"
#include "parsers/program/weight_file_parser.h"
#include "parsers/record/record_parser.h"
#include "parsers/refusals/partitioner_log_parser.h"
#include "tests/fuzz/targets/sections.h"
#include "tests/fuzz/targets/seeds.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

using Seeds = std::vector<std::string>;

/// The model indexes these without checking.
void checkConsistent(const Dump& dump) {
    std::size_t events = 0;
    bool consistent = true;
    for (const DumpBlock& block : dump.blocks) {
        consistent = consistent && block.firstEvent == events && dump.patterns.contains(block.pattern);
        events += consistent ? dump.patterns[block.pattern].events.size() : 0;
    }
    for (const Pattern& pattern : dump.patterns) {
        for (const EventKeyId key : pattern.events) {
            consistent = consistent && dump.keys.contains(key);
        }
    }
    if (!consistent || events != dump.starts.size() || events != dump.ends.size()) {
        throw std::logic_error("the dump's columns contradict each other");
    }
}

Seeds dumpSeeds() {
    Seeds seeds = fixturesEndingIn(".etdp", 16'000);
    std::erase(seeds, fixturesEndingIn("no_events.etdp", 100).at(0));
    seeds.push_back(dumpOfOneRun(9).substr(4));
    return seeds;
}

Seeds logSeeds() {
    const std::string text = base64(dumpOfOneRun(9));
    const std::string echo = "echo \"" + text + "\" | base64 -d >etdump.bin\n";
    return {"#[RUN THIS]\necho \"AAECAw==\" | base64 -d >debug_buffer.bin\n" + echo +
                "--source_time_scale cycles\n",
            "#---\nbase64 -i -d <<<\"\\\n" + text + "\\\n\" >etdump.bin\n#---\n",
            "[12:00:01.250] \x1B[32m" + text.substr(0, 76) + "\x1B[0m\r\n[12:00:01.251] " + text.substr(76),
            base64(dumpOfOneRun(9).substr(4)), asUtf16(echo)};
}

Seeds refusalSeeds() {
    Seeds seeds = fixturesEndingIn("export.log", 1 << 16);
    seeds.push_back(readFile(fixture("logs/arm_partition_report.txt")));
    seeds.emplace_back(
        R"({"etscope_refusals": 1, "refusals": [{"backend": "B", "op": "aten::add", "handle": 3, )"
        R"("module": null, "reason": "rank", "message": "\u00e9"}]})");
    return seeds;
}

void runProgram(Bytes input) {
    const bool weights = input.size() >= 8 && asText(input).substr(4, 2) == "FT";
    if (weights) {
        parseWeightFile(input);
    } else {
        parseProgram(input);
    }
}

Seeds programSeeds() {
    Seeds seeds = fixturesEndingIn("pte", 50'000);
    const Seeds weights = fixturesEndingIn(".ptd", 100'000);
    seeds.insert(seeds.end(), weights.begin(), weights.end());
    return seeds;
}

/// The sections are the record's entries. Input without any is taken for the zip itself.
void runRecord(Bytes input) {
    const NamedFiles entries = splitSections(asText(input));
    const std::string zip = entries.empty() ? std::string(asText(input)) : zipped(entries);
    parseRecord(asBytes(zip), Progress());
}

Seeds recordSeeds() {
    Seeds seeds;
    for (const std::string& record : fixturesEndingIn("etrecord.bin", 220'000)) {
        seeds.push_back(joinSections(leanRecordEntries(record)));
    }
    seeds.push_back(zipped(splitSections(seeds.back()), Packing::Deflated));
    return seeds;
}

/// As for records: the sections are the entries that `torch.save` writes, and other input is a bare pickle.
void runPickle(Bytes input) {
    const NamedFiles entries = splitSections(asText(input));
    for (const auto& [method, cases] :
         parseReferences(entries.empty() ? std::string(asText(input)) : zipped(entries))) {
        for (const std::vector<RawTensor>& outputs : cases) {
            for (const RawTensor& output : outputs) {
                // Reading the values is what shows a stride or an offset that leaves the storage.
                if (isDecodable(output) && elementCount(output.sizes) < 10'000) {
                    statisticsOf(output);
                }
            }
        }
    }
}

Seeds pickleSeeds() {
    Seeds seeds{readFile(fixture("pickles/references.pickle")),
                joinSections(unzipped(readFile(fixture("pickles/references.pt"))))};
    for (const std::string& record : fixturesEndingIn("etrecord.bin", 240'000)) {
        for (const auto& [name, content] : unzipped(record)) {
            if (name == "reference_outputs") {
                seeds.push_back(content.starts_with("PK") ? joinSections(unzipped(content)) : content);
            }
        }
    }
    return seeds;
}

}  // namespace

FuzzTarget dumpTarget() {
    return {"dump", [](Bytes input) { checkConsistent(parseDump(input, Progress())); }, dumpSeeds};
}

FuzzTarget logTarget() {
    const auto run = [](Bytes input) {
        mayHoldDump(input);
        if (parseConsoleLog(input, Progress()).dumps.empty()) {
            throw FormatError("no dump");
        }
    };
    return {"log", run, logSeeds};
}

FuzzTarget refusalsTarget() {
    const auto run = [](Bytes input) {
        isPartitionerLog(input, Progress());
        parsePartitionerLog(input, Progress());
    };
    return {"refusals", run, refusalSeeds};
}

FuzzTarget programTarget() {
    return {"program", runProgram, programSeeds};
}

FuzzTarget recordTarget() {
    return {"record", runRecord, recordSeeds};
}

FuzzTarget pickleTarget() {
    return {"pickle", runPickle, pickleSeeds};
}

}  // namespace etscope::test
