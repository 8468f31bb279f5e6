#include "model/queries/compare/recorded_sides.h"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace etscope {
namespace {

std::string setupsOfSide(std::span<const MethodPair> pairs, ComparedMethod MethodPair::*side) {
    std::set<std::string> setups;
    for (const MethodPair& pair : pairs) {
        for (const RecordedSeries& series : (pair.*side).recorded) {
            setups.insert(describeSetup(series.setup));
        }
    }
    return fmt::format("{}", fmt::join(setups, ", and "));
}

std::string inputsOfSide(const ComparedMethod& side) {
    std::set<std::string> inputs;
    for (const RecordedSeries& series : side.recorded) {
        inputs.insert(describeInputs(series.inputs));
    }
    return inputs.empty() ? "unknown" : fmt::format("{}", fmt::join(inputs, " and "));
}

/// What is unknown on one side is not known to differ.
void noteDifferences(const RecordedSeries& base, const RecordedSeries& next, std::set<std::string>& found) {
    const auto note = [&](const std::string& what, const auto& a, const auto& b) {
        if (const std::remove_cvref_t<decltype(a)> unknown{}; a != unknown && b != unknown && a != b) {
            found.insert(what);
        }
    };
    note("device", base.setup.device, next.setup.device);
    note("runtime", base.setup.runner, next.setup.runner);
    note("release", base.setup.release, next.setup.release);
    note("number of threads", base.setup.threads, next.setup.threads);
    note("inputs of " + base.label, base.inputs.types, next.inputs.types);
}

}  // namespace

std::vector<std::string> describeRecordedSides(std::span<const MethodPair> pairs) {
    const std::string base = setupsOfSide(pairs, &MethodPair::base);
    const std::string next = setupsOfSide(pairs, &MethodPair::next);
    if (base.empty() && next.empty()) {
        return {};
    }
    std::vector<std::string> sentences;
    if (base == next) {
        sentences.push_back(fmt::format("Both builds were recorded {}.", base));
    } else {
        for (const auto& [name, setup] : {std::pair("base", base), std::pair("new", next)}) {
            sentences.push_back(setup.empty()
                                    ? fmt::format("It is not known how the {} build was recorded.", name)
                                    : fmt::format("The {} build was recorded {}.", name, setup));
        }
    }
    for (const MethodPair& pair : pairs) {
        const std::string before = inputsOfSide(pair.base);
        const std::string after = inputsOfSide(pair.next);
        if (pair.complete()) {
            sentences.push_back(fmt::format("Inputs of {}: {}.", pair.label,
                                            before == after ? before : before + " → " + after));
        }
    }
    return sentences;
}

std::vector<Diagnostic> recordingDifferences(std::span<const MethodPair> pairs) {
    std::set<std::string> found;
    for (const MethodPair& pair : pairs) {
        for (const RecordedSeries& base : pair.base.recorded) {
            for (const RecordedSeries& next : pair.next.recorded) {
                noteDifferences(base, next, found);
            }
        }
    }
    std::vector<Diagnostic> warnings;
    if (!found.empty()) {
        Diagnostic& warning = warnings.emplace_back();
        warning.code = "different-setups";
        warning.cause = fmt::format(
            "The two recordings differ in their {}, so a change in time may not be caused by the program.",
            fmt::join(found, " and "));
    }
    return warnings;
}

}  // namespace etscope
