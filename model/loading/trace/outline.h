// The structure of a pattern of events. Dumps have no parent links, so it comes from names and order.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/records/dump.h"
#include "model/records/program.h"
#include "model/store/block.h"

namespace etscope {

using EventKeys = IdVector<EventKeyId, EventKey>;

/// One execution of one instruction. Numbers are positions in the pattern.
struct Call {
    InstructionId instruction;
    InstructionKind kind = InstructionKind::Kernel;
    /// OPERATOR_CALL, DELEGATE_CALL and the like, unless the profiling level left them out.
    std::optional<std::size_t> outer;
    /// The kernel's own event, which not every kernel logs.
    std::optional<std::size_t> kernel;
    /// What a delegate's backend logged.
    std::vector<std::size_t> inner;
};

struct Outline {
    /// The positions of Method::execute and Program::load_method.
    std::optional<std::size_t> run;
    std::optional<std::size_t> load;
    std::vector<Call> calls;

    BlockKind kindOf(std::string_view blockName) const;
};

Outline outlineOf(const Pattern& pattern, const EventKeys& keys);

/// Events such as Method::execute, which belong to no instruction whatever id they carry.
bool isMethodEvent(std::string_view name);
/// Whether the runtime logs such an event only when it profiles each instruction.
bool isInstructionEvent(const EventKey& key);
/// `add.out` for `native_call_add.out`.
std::string_view kernelName(const EventKey& key);

}  // namespace etscope
