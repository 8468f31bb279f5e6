#include "parsers/dump/dump_part.h"

#include <utility>

#include "parsers/flat_access.h"

namespace etscope {
namespace {

constexpr std::size_t kEventsPerReport = 16384;
/// A writer may share one string among events, so names can add up to more than the file, within reason.
constexpr std::size_t kTextPerFileByte = 64;

EventKeyView keyOf(const etdump::ProfileEvent& event) {
    EventKeyView key;
    if (const std::int32_t instruction = event.instruction(); instruction >= 0 && event.chain() >= 0) {
        key.instruction = instruction;
    }
    key.delegateNumber = event.delegate_number();
    if (key.delegateNumber == EventKeyView::kNone) {
        const std::string_view delegateText = flat::text(event.delegate_text());
        key.textIsDelegateId = !delegateText.empty();
        key.text = key.textIsDelegateId ? delegateText : flat::text(event.name());
    }
    return key;
}

class PartReader {
public:
    PartReader(Bytes bytes, TimeColumns times, const EventsRead& eventsRead)
        : verifier_(dumpVerifier(bytes)),
          textAllowed_(bytes.size() * kTextPerFileByte),
          times_(times),
          eventsRead_(eventsRead) {}

    /// Flattened, so that verifying a field and reading it share their look-ups.
    [[gnu::flatten]] void readBlock(const BlockOutline& block) {
        sequence_.clear();
        const auto* events = block.table->events();
        for (flatbuffers::uoffset_t i = 0; i < block.events; ++i) {
            const etdump::Event& event = *events->Get(i);
            if (!event.Verify(verifier_)) {
                throw DamagedDump();
            }
            if (const etdump::ProfileEvent* profile = event.profile()) {
                addProfileEvent(*profile, block);
            }
            if (++unreported_ == kEventsPerReport) {
                eventsRead_(std::exchange(unreported_, 0));
            }
        }
        const std::size_t profileEvents = sequence_.size();
        part_.blocks.push_back({part_.patterns.intern(sequence_, part_.blocks.size()), profileEvents});
    }

    DumpPart finish() { return std::move(part_); }

private:
    void addProfileEvent(const etdump::ProfileEvent& event, const BlockOutline& block) {
        const EventKeyView key = keyOf(event);
        textRead_ += key.text.size();
        if (textRead_ > textAllowed_) {
            refuseSelfRepeatingDump();
        }
        const std::size_t row = block.eventsBefore + sequence_.size();
        times_.starts[row] = event.start();
        times_.ends[row] = event.end();
        sequence_.push_back(part_.keys.next(key));
    }

    flatbuffers::Verifier verifier_;
    std::size_t textAllowed_;
    std::size_t textRead_ = 0;
    TimeColumns times_;
    const EventsRead& eventsRead_;
    std::size_t unreported_ = 0;
    /// The profile events of the block being read.
    std::vector<EventKeyId> sequence_;
    DumpPart part_;
};

}  // namespace

DumpPart readDumpPart(Bytes bytes, std::span<const BlockOutline> blocks, TimeColumns times,
                      const EventsRead& eventsRead) {
    PartReader reader(bytes, times, eventsRead);
    for (const BlockOutline& block : blocks) {
        reader.readBlock(block);
    }
    return reader.finish();
}

}  // namespace etscope
