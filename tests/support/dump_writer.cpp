#include "tests/support/dump_writer.h"

#include <algorithm>

#include "model/base/bytes.h"

namespace etscope::test {

DumpWriter::EventOffset DumpWriter::add(const WrittenEvent& event) {
    const auto text = [this](std::string_view content) {
        return content.empty() ? 0 : builder_.CreateString(content.data(), content.size());
    };
    const auto name = text(event.name);
    const auto delegateText = text(event.delegateText);
    const Bytes raw = asBytes(event.metadata);
    const auto metadata = raw.empty() ? 0 : builder_.CreateVector(raw.data(), raw.size());
    const auto profile = etdump::CreateProfileEvent(builder_, name, event.instruction < 0 ? -1 : 0,
                                                    std::max(event.instruction, 0), event.delegateNumber,
                                                    delegateText, metadata, event.start, event.end);
    return events_.emplace_back(etdump::CreateEvent(builder_, profile));
}

void DumpWriter::endBlock(std::string_view name, int bundledInput) {
    const auto events = events_.empty() ? 0 : builder_.CreateVector(events_);
    const auto text = builder_.CreateString(name.data(), name.size());
    blocks_.push_back(etdump::CreateBlock(builder_, text, bundledInput, 0, events));
    events_.clear();
}

std::string DumpWriter::finish() {
    etdump::FinishSizePrefixedRootBuffer(builder_, root());
    return bytes();
}

std::string DumpWriter::finishWithoutPrefix() {
    etdump::FinishRootBuffer(builder_, root());
    return bytes();
}

flatbuffers::Offset<etdump::Root> DumpWriter::root() {
    return etdump::CreateRoot(builder_, 0, builder_.CreateVector(blocks_));
}

std::string DumpWriter::bytes() const {
    return std::string(asText({builder_.GetBufferPointer(), builder_.GetSize()}));
}

std::string dumpOfOneRun(std::uint64_t ticks) {
    DumpWriter writer;
    writer.add({.name = "Method::execute", .start = 1, .end = 1 + ticks});
    writer.endBlock();
    return writer.finish();
}

}  // namespace etscope::test
