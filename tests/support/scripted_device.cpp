#include "tests/support/scripted_device.h"

#include "model/loading/build_profile.h"
#include "parsers/backends/registry.h"
#include "parsers/dump/dump_parser.h"

namespace etscope::test {

ScriptedDevice& ScriptedDevice::wait(std::uint64_t ticks) {
    now_ += ticks;
    return *this;
}

ScriptedDevice& ScriptedDevice::kernel(int instruction, std::string_view name, std::uint64_t ticks,
                                       std::uint64_t dispatch) {
    const std::uint64_t start = now_;
    wait(dispatch + ticks);
    if (!name.empty()) {
        log("native_call_" + std::string(name), instruction, start + dispatch);
    }
    log("OPERATOR_CALL", instruction, start);
    return *this;
}

ScriptedDevice& ScriptedDevice::delegate(int instruction, std::uint64_t ticks, const InnerTimes& inner) {
    std::uint64_t next = now_;
    for (const auto& [id, length] : inner) {
        writer_.add({.instruction = instruction,
                     .start = next & mask_,
                     .end = (next + length) & mask_,
                     .delegateText = id});
        next += length;
    }
    wait(ticks).log("DELEGATE_CALL", instruction, now_ - ticks);
    return *this;
}

ScriptedDevice& ScriptedDevice::jump(int instruction) {
    wait(1).log("JF_CALL", instruction, now_ - 1);
    return *this;
}

ScriptedDevice& ScriptedDevice::endRun(std::uint64_t pause) {
    log("Method::execute", -1, runStart_);
    writer_.endBlock();
    runStart_ = now_ += pause;
    return *this;
}

ScriptedDevice& ScriptedDevice::failRun() {
    writer_.endBlock();
    runStart_ = now_;
    return *this;
}

ScriptedDevice& ScriptedDevice::load(std::uint64_t ticks) {
    wait(ticks).log("Program::load_method", -1, runStart_);
    writer_.endBlock("Default");
    runStart_ = now_;
    return *this;
}

Input<Dump> ScriptedDevice::dump() {
    const std::string bytes = writer_.finish();
    return {.name = "scripted.etdp", .content = parseDump(asBytes(bytes), Progress())};
}

std::unique_ptr<Profile> ScriptedDevice::profile(Bundle bundle) {
    bundle.dumps.push_back(dump());
    std::unique_ptr<Profile> profile = buildProfile(std::move(bundle), allBackends(), Progress());
    profile->setTimeScale({.tick = TimeUnit::Cycles});
    return profile;
}

void ScriptedDevice::log(std::string_view name, int instruction, std::uint64_t start) {
    writer_.add({.name = name, .instruction = instruction, .start = start & mask_, .end = now_ & mask_});
}

}  // namespace etscope::test
