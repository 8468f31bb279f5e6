// Logs events the way the runtime does, on a clock that the test moves.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "model/records/bundle.h"
#include "model/store/profile.h"
#include "tests/support/dump_writer.h"

namespace etscope::test {

class ScriptedDevice {
public:
    using InnerTimes = std::vector<std::pair<std::string_view, std::uint64_t>>;

    /// With `counterBits` of 32, readings wrap.
    explicit ScriptedDevice(std::uint64_t now = 1000, int counterBits = 64)
        : now_(now), runStart_(now), mask_(~std::uint64_t{0} >> (64 - counterBits)) {}

    ScriptedDevice& wait(std::uint64_t ticks);
    /// A kernel's own event inside an OPERATOR_CALL that is `dispatch` longer. No name: no own event.
    ScriptedDevice& kernel(int instruction, std::string_view name, std::uint64_t ticks,
                           std::uint64_t dispatch = 0);
    ScriptedDevice& delegate(int instruction, std::uint64_t ticks, const InnerTimes& inner = {});
    ScriptedDevice& jump(int instruction);
    /// Each of these ends a block, and the next begins `pause` later.
    ScriptedDevice& endRun(std::uint64_t pause = 100);
    ScriptedDevice& failRun();
    ScriptedDevice& load(std::uint64_t ticks);

    Input<Dump> dump();
    /// Builds a profile from the dump and whatever `bundle` already holds.
    std::unique_ptr<Profile> profile(Bundle bundle = {});

private:
    void log(std::string_view name, int instruction, std::uint64_t start);

    DumpWriter writer_;
    std::uint64_t now_;
    std::uint64_t runStart_;
    std::uint64_t mask_;
};

}  // namespace etscope::test
