#include "parsers/record/record_maps.h"

#include <utility>

namespace etscope {
namespace {

constexpr std::size_t kMaxRecordedMethods = 10'000;

/// One handle or a list of them. A node without a handle stands in a list as null.
std::vector<DebugHandle> readHandles(json::Value stored, MemoryBudget& budget) {
    std::vector<DebugHandle> handles;
    const auto add = [&](json::Value item) {
        const std::optional<std::int64_t> handle = json::integer(item);
        if (handle && std::in_range<std::int32_t>(*handle)) {
            budget.spend(4, sizeof(DebugHandle));
            handles.emplace_back(*handle);
        }
    };
    if (json::is(stored, json::Type::array)) {
        json::forItems(stored, add);
    } else {
        add(stored);
    }
    return handles;
}

}  // namespace

RecordedMethod& RecordedMethods::named(std::string_view name) {
    const auto [entry, isNew] = positions_.try_emplace(budget_.copy(name), record_.methods.size());
    if (isNew) {
        if (record_.methods.size() == kMaxRecordedMethods) {
            throw FormatError("it is over the limit of 10000 methods; export it again");
        }
        record_.methods.push_back({.name = entry->first});
    }
    return record_.methods[entry->second];
}

template <typename Visitor>
void RecordedMethods::forInstructions(json::Value map, const Visitor& visit) {
    json::forMembers(map, [&](std::string_view name, json::Value instructions) {
        RecordedMethod& method = named(name);
        json::forMembers(instructions, [&](std::string_view key, json::Value entry) {
            const std::int32_t index = json::decimal<std::int32_t>(key).value_or(-1);
            if (index < 0) {
                throw FormatError(
                    "the ETRecord is damaged: one of its maps has a key that is not an instruction number; "
                    "export it again");
            }
            budget_.spend(2, sizeof(RecordedInstruction));
            visit(method.instructions[InstructionId(index)], entry);
        });
    });
}

void RecordedMethods::readHandleMap(json::Value map) {
    forInstructions(map, [&](RecordedInstruction& instruction, json::Value entry) {
        instruction.isDelegate = json::is(entry, json::Type::array);
        instruction.handles = readHandles(entry, budget_);
    });
}

void RecordedMethods::readDelegateMap(json::Value map) {
    forInstructions(map, [&](RecordedInstruction& instruction, json::Value entry) {
        instruction.isDelegate = true;
        json::forMembers(entry, [&](std::string_view key, json::Value member) {
            if (key == "name") {
                instruction.backend = budget_.copy(json::string(member));
            } else if (key == "delegate_map") {
                json::forMembers(member, [&](std::string_view id, json::Value handles) {
                    budget_.spend(2, sizeof(DelegateMap::value_type));
                    instruction.delegateMap[budget_.copy(id)] = readHandles(handles, budget_);
                });
            }
        });
    });
}

}  // namespace etscope
