#include "parsers/record/provenance_reader.h"

#include <utility>

#include "model/base/task.h"
#include "parsers/record/json.h"
#include "parsers/record/node_metadata.h"

namespace etscope {
namespace {

constexpr std::size_t kNodesPerBatch = 2048;
/// About what a TextMap takes for each text, with room to grow.
constexpr std::size_t kTextEntryBytes = 96;

template <typename Key, typename Frame>
std::optional<Key> addUnlessEmpty(IdVector<Key, std::vector<Frame>>& table, std::vector<Frame> frames,
                                  MemoryBudget& budget) {
    budget.spend(frames.capacity(), sizeof(Frame));
    return frames.empty() ? std::nullopt : std::optional(table.add(std::move(frames)));
}

}  // namespace

void ProvenanceReader::add(std::optional<NodeId> node, const ProvenanceTexts& texts) {
    waiting_.push_back({node, texts});
    if (waiting_.size() < kNodesPerBatch) {
        return;
    }
    awaitBatch();
    running_ = startTask([this, batch = std::exchange(waiting_, {})]() mutable {
        read(batch);
        return std::move(batch);
    });
}

void ProvenanceReader::finish() {
    awaitBatch();
    read(waiting_);
    apply(std::exchange(waiting_, {}));
}

void ProvenanceReader::awaitBatch() {
    if (running_.valid()) {
        apply(running_.get());
    }
}

void ProvenanceReader::read(std::vector<Entry>& batch) {
    for (Entry& entry : batch) {
        entry.moduleStack = moduleStack(entry.texts.moduleStack);
        entry.stackTrace = entry.texts.stackTrace.empty() ? std::nullopt : stackTrace(entry.texts.stackTrace);
        const std::string_view origin = originInHistory(entry.texts.history);
        entry.originalOp = origin.empty() ? entry.texts.function : origin;
    }
}

void ProvenanceReader::apply(const std::vector<Entry>& batch) {
    budget_.spend(std::exchange(batchBudget_, {}).spent());
    for (const Entry& entry : batch) {
        if (entry.node) {
            Node& node = graph_.nodes[*entry.node];
            node.moduleStack = entry.moduleStack;
            node.stackTrace = entry.stackTrace;
            node.originalOp = budget_.copy(entry.originalOp);
        }
    }
}

std::optional<ModuleStackId> ProvenanceReader::moduleStack(std::string_view text) {
    return moduleStacks_.findOrMake(text, [&] {
        batchBudget_.spend(text.size() + kTextEntryBytes);
        const std::vector<std::string_view> entries = splitModuleStack(text);
        ModuleStack stack;
        stack.reserve(entries.size());
        for (const std::string_view entry : entries) {
            if (const std::optional<ModuleFrameId> frame = moduleFrame(entry)) {
                stack.push_back(*frame);
            }
        }
        return addUnlessEmpty(graph_.moduleStacks, std::move(stack), batchBudget_);
    });
}

std::optional<ModuleFrameId> ProvenanceReader::moduleFrame(std::string_view entry) {
    return moduleFrames_.findOrMake(entry, [&] {
        batchBudget_.spend(sizeof(ModuleFrame) + kTextEntryBytes);
        std::optional<ModuleFrame> frame = parseModuleFrame(entry);
        return frame ? std::optional(graph_.moduleFrames.add(std::move(*frame))) : std::nullopt;
    });
}

std::optional<StackTraceId> ProvenanceReader::stackTrace(std::string_view token) {
    return stackTraces_.findOrMake(token, [&] {
        batchBudget_.spend(token.size() + kTextEntryBytes);
        json::Document document{std::string(token)};
        return addUnlessEmpty(graph_.stackTraces, parseStackTrace(document.string()), batchBudget_);
    });
}

}  // namespace etscope
