#include "parsers/record/stack_reader.h"

#include <utility>

#include "parsers/record/node_metadata.h"

namespace etscope {
namespace {

/// About what a TextMap takes for each text, with room to grow.
constexpr std::size_t kTextEntryBytes = 96;

template <typename Key, typename Frame>
std::optional<Key> addUnlessEmpty(IdVector<Key, std::vector<Frame>>& table, std::vector<Frame> frames,
                                  MemoryBudget& budget) {
    budget.spend(frames.capacity(), sizeof(Frame));
    return frames.empty() ? std::nullopt : std::optional(table.add(std::move(frames)));
}

}  // namespace

std::optional<ModuleStackId> StackReader::moduleStack(json::Value text) {
    return moduleStacks_.findOrMake(text.raw_json_token(), [&] {
        budget_.spend(text.raw_json_token().size() + kTextEntryBytes);
        const std::vector<std::string_view> entries = splitModuleStack(json::string(text));
        ModuleStack stack;
        stack.reserve(entries.size());
        for (const std::string_view entry : entries) {
            if (const std::optional<ModuleFrameId> frame = moduleFrame(entry)) {
                stack.push_back(*frame);
            }
        }
        return addUnlessEmpty(graph_.moduleStacks, std::move(stack), budget_);
    });
}

std::optional<ModuleFrameId> StackReader::moduleFrame(std::string_view entry) {
    return moduleFrames_.findOrMake(entry, [&] {
        budget_.spend(sizeof(ModuleFrame) + kTextEntryBytes);
        std::optional<ModuleFrame> frame = parseModuleFrame(entry);
        return frame ? std::optional(graph_.moduleFrames.add(std::move(*frame))) : std::nullopt;
    });
}

std::optional<StackTraceId> StackReader::stackTrace(json::Value text) {
    return stackTraces_.findOrMake(text.raw_json_token(), [&] {
        budget_.spend(text.raw_json_token().size() + kTextEntryBytes);
        return addUnlessEmpty(graph_.stackTraces, parseStackTrace(json::string(text)), budget_);
    });
}

}  // namespace etscope
