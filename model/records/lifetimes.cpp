#include "model/records/lifetimes.h"

#include <algorithm>
#include <limits>
#include <map>

namespace etscope {
namespace {

/// Its result is its first argument under another name, and no bytes move.
bool makesAlias(const Instruction& instruction) {
    return (instruction.kind == InstructionKind::Move ||
            instruction.op.starts_with("executorch_prim::et_view")) &&
           !instruction.inputs.empty() && !instruction.outputs.empty();
}

class LifetimeFinder {
public:
    explicit LifetimeFinder(const ProgramMethod& method)
        : method_(method),
          end_(std::max<std::size_t>(method.instructions.size(), 1) - 1),
          uses_(method.tensors.size()) {}

    std::vector<Lifetime> find() {
        scanInstructions();
        markBoundary(method_.inputs, TensorRole::Input, InstructionId(0));
        markBoundary(method_.outputs, TensorRole::Output, end_);
        followAliases();
        std::vector<Lifetime> lifetimes;
        for (std::size_t index = 0; index < method_.tensors.size(); ++index) {
            const ProgramTensorId id(index);
            const ProgramTensor& tensor = method_.tensors[id];
            if (tensor.arena != 0 && tensor.bytes > 0 && !tensor.viewOf && !uses_[id].isAlias &&
                (uses_[id].used() || tensor.state)) {
                lifetimes.push_back(describe(tensor, uses_[id]));
            }
        }
        addScratchBuffers(lifetimes);
        std::ranges::stable_sort(lifetimes, {}, &Lifetime::first);
        return lifetimes;
    }

private:
    struct Use {
        InstructionId first{std::numeric_limits<std::int32_t>::max()};
        InstructionId last{-1};
        std::optional<InstructionId> instruction;
        TensorRole role = TensorRole::Activation;
        bool isAlias = false;
        bool written = false;

        bool used() const { return first <= last; }
        void include(InstructionId id) {
            first = std::min(first, id);
            last = std::max(last, id);
        }
    };

    Use& useOf(ProgramTensorId id) { return uses_[method_.tensors[id].viewOf.value_or(id)]; }

    void scanInstructions() {
        for (std::size_t index = 0; index < method_.instructions.size(); ++index) {
            const InstructionId id(index);
            const Instruction& instruction = method_.instructions[id];
            for (const auto* side : {&instruction.inputs, &instruction.outputs}) {
                for (const ProgramTensorId tensor : *side) {
                    useOf(tensor).include(id);
                    useOf(tensor).written = useOf(tensor).written || side == &instruction.outputs;
                    useOf(tensor).instruction = useOf(tensor).instruction.value_or(id);
                }
            }
            if (instruction.kind == InstructionKind::Jump && instruction.destination <= id) {
                InstructionId& loopEnd = loopEnds_[instruction.destination];
                loopEnd = std::max(loopEnd, id);
            }
        }
    }

    void markBoundary(const std::vector<MethodValue>& values, TensorRole role, InstructionId edge) {
        for (const MethodValue& value : values) {
            if (value.tensor) {
                useOf(*value.tensor).include(edge);
                useOf(*value.tensor).role = role;
            }
        }
    }

    /// Backwards, so that a view of a view reaches its base.
    void followAliases() {
        for (std::size_t left = method_.instructions.size(); left > 0; --left) {
            const Instruction& instruction = method_.instructions[InstructionId(left - 1)];
            if (makesAlias(instruction)) {
                Use& base = useOf(instruction.inputs.front());
                Use& alias = useOf(instruction.outputs.front());
                base.include(alias.last);
                base.role = alias.role == TensorRole::Output ? alias.role : base.role;
                alias.isAlias = &alias != &base && alias.instruction == InstructionId(left - 1);
            }
        }
    }

    /// The next turn of a loop needs again whatever was made before the loop and is used in it.
    InstructionId afterLoops(const Use& use) const {
        // No model nests or chains this many; it keeps the cost linear for any file.
        constexpr int kMostLoops = 256;
        InstructionId last = use.last;
        auto loop = loopEnds_.upper_bound(use.last);
        for (int seen = 0; seen < kMostLoops && loop != loopEnds_.begin() && (--loop)->first > use.first;
             ++seen) {
            last = std::max(last, loop->second);
        }
        return last;
    }

    void addScratchBuffers(std::vector<Lifetime>& lifetimes) const {
        for (const InstructionId id : method_.instructions.ids()) {
            const Instruction& call = method_.instructions[id];
            for (const ScratchBuffer& buffer : call.scratch) {
                lifetimes.push_back({.arena = buffer.arena,
                                     .offset = buffer.offset,
                                     .bytes = buffer.bytes,
                                     .first = id,
                                     .last = id,
                                     .role = TensorRole::Scratch,
                                     .instruction = id,
                                     .op = call.backend});
            }
        }
    }

    /// A weight that is kept on a device has both data and a place, as state has, but nothing writes it.
    TensorRole roleOf(const ProgramTensor& tensor, const Use& use) const {
        if (!tensor.state) {
            return use.role;
        }
        const bool hasData = tensor.item || tensor.storage == TensorStorage::External;
        return hasData && !use.written && method_.arenaDevices.contains(tensor.arena) ? TensorRole::Constant
                                                                                      : TensorRole::State;
    }

    Lifetime describe(const ProgramTensor& tensor, const Use& use) const {
        const Instruction* instruction = use.instruction ? &method_.instructions[*use.instruction] : nullptr;
        return {.arena = tensor.arena,
                .offset = tensor.offset,
                .bytes = tensor.bytes,
                .first = tensor.state ? InstructionId(0) : use.first,
                .last = tensor.state ? end_ : afterLoops(use),
                .role = roleOf(tensor, use),
                .instruction = use.instruction,
                .op = instruction != nullptr ? instruction->op + instruction->backend : "",
                .name = tensor.name,
                .dtype = tensor.type.dtype,
                .shape = formatShape(tensor.type.shape)};
    }

    const ProgramMethod& method_;
    InstructionId end_;
    IdVector<ProgramTensorId, Use> uses_;
    /// By a loop's first instruction.
    std::map<InstructionId, InstructionId> loopEnds_;
};

/// The total length of the ranges that are present: a segment tree over their ends.
class RangeUnion {
public:
    /// `ends` are sorted and distinct.
    explicit RangeUnion(std::vector<std::int64_t> ends) : ends_(std::move(ends)), nodes_(4 * ends_.size()) {}

    void change(const Lifetime& range, int by) { change(1, 0, ends_.size() - 1, range, by); }
    std::int64_t length() const { return nodes_[1].covered; }

private:
    struct Node {
        int count = 0;
        std::int64_t covered = 0;
    };

    void change(std::size_t node, std::size_t low, std::size_t high, const Lifetime& range, int by) {
        if (range.offset + range.bytes <= ends_[low] || ends_[high] <= range.offset) {
            return;
        }
        if (range.offset <= ends_[low] && ends_[high] <= range.offset + range.bytes) {
            nodes_[node].count += by;
        } else {
            change(2 * node, low, (low + high) / 2, range, by);
            change(2 * node + 1, (low + high) / 2, high, range, by);
        }
        const std::int64_t below =
            high - low > 1 ? nodes_[2 * node].covered + nodes_[2 * node + 1].covered : 0;
        nodes_[node].covered = nodes_[node].count > 0 ? ends_[high] - ends_[low] : below;
    }

    std::vector<std::int64_t> ends_;
    std::vector<Node> nodes_;
};

}  // namespace

std::vector<Lifetime> findLifetimes(const ProgramMethod& method) {
    return LifetimeFinder(method).find();
}

std::vector<LiveStep> liveBytes(std::span<const Lifetime> lifetimes) {
    std::vector<std::int64_t> ends;
    std::map<std::int64_t, std::vector<std::pair<const Lifetime*, int>>> changes;
    for (const Lifetime& lifetime : lifetimes) {
        ends.insert(ends.end(), {lifetime.offset, lifetime.offset + lifetime.bytes});
        changes[lifetime.first.value()].emplace_back(&lifetime, 1);
        changes[std::int64_t{lifetime.last.value()} + 1].emplace_back(&lifetime, -1);
    }
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    RangeUnion live(std::move(ends));
    std::vector<LiveStep> steps;
    for (const auto& [instruction, changed] : changes) {
        for (const auto& [lifetime, by] : changed) {
            live.change(*lifetime, by);
        }
        steps.push_back({instruction, live.length()});
    }
    return steps;
}

std::optional<std::size_t> tensorBeside(std::span<const Lifetime> tensors, std::size_t from, ArenaSide side) {
    const Lifetime& start = tensors[from];
    const auto distanceTo = [&](const Lifetime& other) {
        return side == ArenaSide::Above ? other.offset - start.offset : start.offset - other.offset;
    };
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        const Lifetime& other = tensors[index];
        if (other.first <= start.last && start.first <= other.last && distanceTo(other) > 0 &&
            (!nearest || distanceTo(other) < distanceTo(tensors[*nearest]))) {
            nearest = index;
        }
    }
    return nearest;
}

}  // namespace etscope
