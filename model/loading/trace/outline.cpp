#include "model/loading/trace/outline.h"

#include <algorithm>

namespace etscope {
namespace {

constexpr std::string_view kKernelPrefix = "native_call_";
constexpr std::string_view kRunEvent = "Method::execute";
constexpr std::string_view kLoadEvent = "Program::load_method";

std::optional<InstructionKind> kindOfOuterEvent(std::string_view name) {
    // In the order of InstructionKind.
    constexpr auto kNames = std::to_array<std::string_view>(
        {"OPERATOR_CALL", "DELEGATE_CALL", "MOVE_CALL", "JF_CALL", "FREE_CALL"});
    const auto* const found = std::ranges::find(kNames, name);
    return found == kNames.end() ? std::nullopt : std::optional(InstructionKind(found - kNames.begin()));
}

bool isKernelEvent(std::string_view name) {
    // Backends name their phases after C++ functions, parentheses included.
    const bool isOperatorName = name.find("::") != name.npos && name.find('(') == name.npos;
    return name.starts_with(kKernelPrefix) || (isOperatorName && !isMethodEvent(name));
}

/// Collects an instruction's events until the one that encloses them arrives.
class CallCollector {
public:
    CallCollector(const Pattern& pattern, const EventKeys& keys) : pattern_(pattern), keys_(keys) {}

    void add(std::size_t position) {
        const EventKey& key = keyAt(position);
        if (!waiting_.empty() && keyAt(waiting_.back()).instruction != key.instruction) {
            closeWithoutOuterEvent();
        }
        const std::optional<InstructionKind> kind = kindOfOuterEvent(key.name);
        if (!kind) {
            waiting_.push_back(position);
            return;
        }
        Call call{.instruction = *key.instruction, .kind = *kind, .outer = position};
        for (const std::size_t child : waiting_) {
            if (kind == InstructionKind::Delegate) {
                call.inner.push_back(child);
            } else if (kind == InstructionKind::Kernel && isKernelEvent(keyAt(child).name)) {
                call.kernel = child;
            }
        }
        waiting_.clear();
        calls_.push_back(std::move(call));
    }

    std::vector<Call> finish() {
        closeWithoutOuterEvent();
        return std::move(calls_);
    }

private:
    const EventKey& keyAt(std::size_t position) const { return keys_[pattern_.events[position]]; }

    void closeWithoutOuterEvent() {
        const auto hasDelegateId = [&](std::size_t position) { return !keyAt(position).delegateId.empty(); };
        if (std::ranges::any_of(waiting_, hasDelegateId)) {
            calls_.push_back({.instruction = *keyAt(waiting_.front()).instruction,
                              .kind = InstructionKind::Delegate,
                              .inner = waiting_});
        } else {
            for (const std::size_t position : waiting_) {
                if (isKernelEvent(keyAt(position).name)) {
                    calls_.push_back({.instruction = *keyAt(position).instruction, .kernel = position});
                }
            }
        }
        waiting_.clear();
    }

    const Pattern& pattern_;
    const EventKeys& keys_;
    std::vector<std::size_t> waiting_;
    std::vector<Call> calls_;
};

}  // namespace

BlockKind Outline::kindOf(std::string_view blockName) const {
    if (run) {
        return BlockKind::Run;
    }
    if (load) {
        return BlockKind::Load;
    }
    return blockName == "Execute" ? BlockKind::Failed : BlockKind::Other;
}

Outline outlineOf(const Pattern& pattern, const EventKeys& keys) {
    Outline outline;
    CallCollector calls(pattern, keys);
    for (std::size_t position = 0; position < pattern.events.size(); ++position) {
        const EventKey& key = keys[pattern.events[position]];
        if (key.name == kRunEvent) {
            outline.run = position;
        } else if (key.name == kLoadEvent) {
            outline.load = position;
        } else if (key.instruction && !isMethodEvent(key.name)) {
            calls.add(position);
        }
    }
    outline.calls = calls.finish();
    return outline;
}

bool isMethodEvent(std::string_view name) {
    return name.starts_with("Method::") || name.starts_with("Program::");
}

bool isInstructionEvent(const EventKey& key) {
    return key.instruction && (kindOfOuterEvent(key.name) || isKernelEvent(key.name));
}

std::string_view kernelName(const EventKey& key) {
    return std::string_view(key.name).substr(key.name.starts_with(kKernelPrefix) ? kKernelPrefix.size() : 0);
}

}  // namespace etscope
