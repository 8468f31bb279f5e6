#include "parsers/dump/logged_events.h"

#include <limits>
#include <utility>

#include "parsers/flat_access.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

LoggedValue withTensor(LoggedValue value, const etdump::Tensor& stored) {
    value.tensor = {.dtype = std::string(runtimeDtype(stored.scalar_type())),
                    .sizes = flat::dimensions(stored.sizes()),
                    .strides = flat::dimensions(stored.strides())};
    if (!elementCount(value.tensor.sizes)) {
        throw DamagedDump();
    }
    if (value.tensor.strides.size() != value.tensor.sizes.size()) {
        value.tensor.strides = denseStrides(value.tensor.sizes);
    }
    value.offset = stored.offset();
    return value;
}

RawTensor loggedNumber(const etdump::Value& value) {
    switch (value.kind()) {
        case etdump::ValueKind::Int:
            return integerTensor(value.int_value() ? value.int_value()->value() : 0);
        case etdump::ValueKind::Bool:
            return integerTensor(value.bool_value() && value.bool_value()->value() ? 1 : 0);
        case etdump::ValueKind::Float:
            return realTensor(value.float_value() ? value.float_value()->value() : 0);
        case etdump::ValueKind::Double:
            return realTensor(value.double_value() ? value.double_value()->value() : 0);
        default:
            return {};
    }
}

}  // namespace

void LoggedEventReader::read(const BlockOutline& block, std::size_t number) {
    for (flatbuffers::uoffset_t i = 0; i < block.events && !events_.cutShort; ++i) {
        const etdump::Event& event = *block.table->events()->Get(i);
        if (const etdump::DebugEvent* debug = event.debug(); debug && debug->value()) {
            readDebugEvent(*debug, number);
        } else if (const etdump::AllocationEvent* allocation = event.allocation()) {
            const auto* allocators = block.table->allocators();
            const auto index = static_cast<flatbuffers::uoffset_t>(allocation->allocator()) - 1;
            const std::string_view name =
                index < flat::count(allocators) ? flat::text(allocators->Get(index)->name()) : "";
            if (std::in_range<std::int64_t>(allocation->bytes()) &&
                hasRoomFor(sizeof(LoggedAllocation) + name.size())) {
                events_.allocations.push_back(
                    {number, std::string(name), static_cast<std::int64_t>(allocation->bytes())});
            }
        }
    }
}

bool LoggedEventReader::hasRoomFor(std::size_t bytes) {
    bytes_ += bytes;
    events_.cutShort = bytes_ > limits::kLoggedEventBytes;
    return !events_.cutShort;
}

void LoggedEventReader::add(LoggedValue value) {
    if (hasRoomFor(sizeof value + value.delegateId.size() +
                   2 * sizeof(std::int64_t) * value.tensor.sizes.size())) {
        events_.values.push_back(std::move(value));
    }
}

void LoggedEventReader::readDebugEvent(const etdump::DebugEvent& event, std::size_t block) {
    const etdump::Value& stored = *event.value();
    const bool isOutput = event.chain() >= std::numeric_limits<std::uint32_t>::max() ||
                          event.instruction() < 0 || (stored.is_output() && stored.is_output()->value());
    LoggedValue value{.block = block};
    if (!isOutput) {
        value.instruction = InstructionId(event.instruction());
        value.delegateId = event.delegate_number() != -1 ? std::to_string(event.delegate_number())
                                                         : std::string(flat::text(event.delegate_text()));
    }
    if (const etdump::Tensor* tensor = stored.tensor()) {
        add(withTensor(std::move(value), *tensor));
    } else if (const etdump::TensorList* list = stored.tensor_list()) {
        flat::forEach(list->tensors(), [&](const etdump::Tensor* item) {
            if (!events_.cutShort) {
                add(withTensor(value, *item));
            }
        });
    } else if (isOutput) {
        // Even a value that is no number keeps its place, since references are paired by position.
        value.tensor = loggedNumber(stored);
        add(std::move(value));
    }
}

}  // namespace etscope
