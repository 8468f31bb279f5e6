// Lines up a damaged blob and damaged event ids, with and without the nodes of a real record.
#include <algorithm>
#include <stdexcept>

#include "parsers/backends/registry.h"
#include "parsers/dump/dump_parser.h"
#include "parsers/program/program_parser.h"
#include "parsers/record/record_parser.h"
#include "tests/fuzz/targets/sections.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

/// The first delegate call of a fixture.
struct RealCall {
    std::string bundle;
    ExportRecord record;
    InstructionId instruction;
};

RealCall firstCallOf(const std::string& bundle) {
    RealCall call{bundle, parseRecord(asBytes(readFile(fixture(bundle + "/etrecord.bin"))), Progress())};
    const auto& instructions = call.record.methods.front().instructions;
    call.instruction = std::find_if(instructions.begin(), instructions.end(), [](const auto& entry) {
                           return entry.second.isDelegate;
                       })->first;
    return call;
}

const std::vector<RealCall>& realCalls() {
    static const std::vector calls{firstCallOf("convnet_xnnpack"), firstCallOf("convnet_release_0_4"),
                                   firstCallOf("mixed_xnnpack"), firstCallOf("convnet_vulkan"),
                                   firstCallOf("delegate_map")};
    return calls;
}

Partition partitionOf(const RealCall& call, Bytes blob) {
    const RecordedMethod& method = call.record.methods.front();
    Partition partition{
        .blob = blob, .recorded = &method.instructions.at(call.instruction), .graph = &method.graph};
    const std::vector<DebugHandle>& handles = partition.recorded->handles;
    for (std::size_t i = 0; i < method.graph.nodes.size(); ++i) {
        if (std::find(handles.begin(), handles.end(), method.graph.nodes[NodeId(i)].handle) !=
            handles.end()) {
            partition.nodes.emplace_back(i);
        }
    }
    return partition;
}

/// The first section is the blob, named after its call. The others are events, named after their kind.
void runBackends(Bytes input) {
    const NamedFiles sections = splitSections(asText(input));
    const auto call = std::find_if(realCalls().begin(), realCalls().end(), [&](const RealCall& real) {
        return !sections.empty() && real.bundle == sections.front().first;
    });
    if (call == realCalls().end()) {
        throw Error("no such call");
    }
    std::vector<EventKey> keys;
    std::vector<InnerEvent> events;
    keys.reserve(sections.size());
    for (const auto& [kind, content] : std::span(sections).subspan(1)) {
        if (kind == "metadata" && !events.empty()) {
            events.back().metadata = content;
            continue;
        }
        events.push_back({&keys.emplace_back(EventKey{.instruction = call->instruction})});
        (kind == "name" ? keys.back().name : keys.back().delegateId) = content;
        keys.back().delegateIdIsInteger = kind == "number";
    }

    const BackendSet backends = allBackends();
    const Partition whole = partitionOf(*call, asBytes(sections.front().second));
    const Backend* recognised = backends.recognising(events);
    const Backend& backend = recognised ? *recognised : backends.serving(whole.recorded->backend);
    backend.contradiction(whole);
    for (const Partition& partition : {whole, Partition{whole.blob}, partitionOf(*call, {}), Partition{}}) {
        if (backend.align(partition, events).labels.size() != events.size()) {
            throw std::logic_error("not one label per event");
        }
    }
}

void addEventsOf(const std::string& dumpBytes, std::optional<InstructionId> instruction,
                 NamedFiles& sections) {
    const Dump dump = parseDump(asBytes(dumpBytes), Progress());
    const Pattern& run = dump.patterns[dump.blocks.back().pattern];
    for (std::size_t i = 0; i < run.events.size(); ++i) {
        const EventKey& key = dump.keys[run.events[i]];
        if (key.instruction && (!instruction || key.instruction == instruction) &&
            key.name != "DELEGATE_CALL") {
            const char* kind = key.delegateIdIsInteger ? "number" : key.name.empty() ? "id" : "name";
            sections.emplace_back(kind, key.name + key.delegateId);
            if (run.metadata.contains(i)) {
                sections.emplace_back("metadata", run.metadata.at(i));
            }
        }
    }
}

std::vector<std::string> backendSeeds() {
    std::vector<std::string> seeds;
    for (const RealCall& call : realCalls()) {
        const std::string programBytes = readFile(fixture(call.bundle + "/model.pte"));
        const Bytes blob =
            parseProgram(asBytes(programBytes)).methods.front().instructions[call.instruction].blob;
        NamedFiles sections{{call.bundle, std::string(asText(blob))}};
        addEventsOf(readFile(fixture(call.bundle + "/etdump.etdp")), call.instruction, sections);
        seeds.push_back(joinSections(sections));
    }
    for (const std::string backend : {"coreml", "ethos_u", "qnn"}) {
        NamedFiles sections{{realCalls().back().bundle, ""}};
        addEventsOf(readFile(fixture("dumps/synthetic_" + backend + ".etdp")), std::nullopt, sections);
        seeds.push_back(joinSections(sections));
    }
    return seeds;
}

}  // namespace

FuzzTarget backendTarget() {
    return {"backend", runBackends, backendSeeds};
}

}  // namespace etscope::test
