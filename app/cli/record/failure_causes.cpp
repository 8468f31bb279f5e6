#include "app/cli/record/failure_causes.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/escape.h"

namespace etscope {
namespace {

constexpr std::size_t kLongestCause = 240;

std::string missingBackend(std::string_view output) {
    for (const std::string_view text : textsAfter(output, "Backend ")) {
        const std::size_t end = text.find(' ');
        if (end != text.npos && (text.substr(end).starts_with(" is not registered") ||
                                 text.substr(end).starts_with(" is not available"))) {
            return std::string(text.substr(0, end));
        }
    }
    return "";
}

/// From lines like `Missing operator: [4] llama::update_cache.out`.
std::string missingKernels(std::string_view output) {
    constexpr std::size_t kMostNamed = 3;
    std::set<std::string_view> names;
    for (std::string_view text : textsAfter(output, "Missing operator: [")) {
        text.remove_prefix(std::min(text.find(']'), text.size()));
        text.remove_prefix(std::min(text.find_first_not_of("] "), text.size()));
        names.insert(text.substr(0, text.find_first_of("; ")));
    }
    const std::size_t named = std::min(names.size(), kMostNamed);
    return fmt::format("{}{}",
                       fmt::join(names.begin(), std::next(names.begin(), std::ptrdiff_t(named)), ", "),
                       named < names.size() ? fmt::format(" and {} more", names.size() - named) : "");
}

/// The runtime's first complaint is the cause, and the later ones pass it on. Empty if it logged none.
std::string firstComplaint(std::string_view output) {
    for (std::size_t at = 0, end = 0; at < output.size(); at = end + 1) {
        end = std::min(output.find('\n', at), output.size());
        const std::string_view line = output.substr(at, end - at);
        const std::size_t text = line.find("] ", std::min(line.find(".cpp:"), line.find(".h:")));
        if (text != line.npos && (line.starts_with("E ") || line.starts_with("F "))) {
            return shortened(line.substr(text + 2), kLongestCause);
        }
    }
    return "";
}

std::string backendsOf(const ProgramMethod& method) {
    std::set<std::string_view> backends;
    for (const Instruction& instruction : method.instructions) {
        if (instruction.kind == InstructionKind::Delegate) {
            backends.insert(instruction.backend);
        }
    }
    return fmt::format("{}", fmt::join(backends, ", "));
}

std::string inputAdvice(const RunSeries& series) {
    if (series.inputs.size) {
        return fmt::format("check that the export allows the size {}, or give real inputs with --input",
                           *series.inputs.size);
    }
    return series.inputs.values == InputValues::MadeUp
               ? "its inputs were made up, so give real ones with --input"
               : "check the values of its inputs";
}

/// For a failure that is none of the well-known ones.
std::string otherFailure(RuntimeKind kind, std::string_view runtime, const PlannedSeries& series,
                         const ProcessResult& result) {
    constexpr int kKilled = 9;
    const std::string& method = series.method->name;
    const std::string ending = result.signal != 0 ? fmt::format("{} crashed on {} ({})", runtime, method,
                                                                signalDescription(result.signal))
                                                  : fmt::format("{} failed on {}", runtime, method);
    if (result.signal == kKilled) {
        return ending + "; memory may have run out, so free some or use smaller inputs";
    }
    std::string cause = kind == RuntimeKind::Runner ? firstComplaint(result.err) : "";
    if (cause.empty() && kind == RuntimeKind::Runner && result.signal != 0) {
        const std::string backends = backendsOf(*series.method);
        return fmt::format(
            "{} and logged no cause; check that it has the program's kernels{}, or build it with "
            "-DEXECUTORCH_ENABLE_LOGGING=ON to see the cause",
            ending, backends.empty() ? "" : " and " + backends);
    }
    cause = cause.empty() ? lastLineOf(result.err) : cause;
    const bool whileLoading = result.err.find("Failed to load") != result.err.npos ||
                              result.err.find("Loading of method") != result.err.npos ||
                              result.err.find("Failed to parse") != result.err.npos;
    return fmt::format("{}{}{}; {}", ending, cause.empty() ? "" : ": ", cause,
                       whileLoading ? "use a runtime from the ExecuTorch release that exported the program"
                                    : inputAdvice(series.description));
}

}  // namespace

std::vector<std::string_view> textsAfter(std::string_view output, std::string_view marker) {
    std::vector<std::string_view> texts;
    for (std::size_t at = 0; (at = output.find(marker, at)) != output.npos;) {
        at += marker.size();
        texts.push_back(output.substr(at, output.find_first_of("\r\n", at) - at));
        at += texts.back().size();
    }
    return texts;
}

std::string lastLineOf(std::string_view output) {
    output = output.substr(0, output.find_last_not_of(" .\r\n") + 1);
    return shortened(output.substr(output.rfind('\n') + 1), kLongestCause);
}

Error runFailure(RuntimeKind kind, std::string_view runtime, const PlannedSeries& series,
                 const ProcessResult& result) {
    const std::string& method = series.method->name;
    const auto logged = [&](std::string_view words) { return result.err.find(words) != result.err.npos; };
    const std::string_view getOne =
        kind == RuntimeKind::Wheel ? "give --runner an executor_runner that is built with" : "build it with";
    if (const std::string backend = missingBackend(result.err); !backend.empty()) {
        return Error(
            fmt::format("{} cannot use the backend {}, which {} needs; {} that backend, on a device that "
                        "supports it",
                        runtime, backend, method, getOne));
    }
    if (const std::string kernels = missingKernels(result.err); !kernels.empty()) {
        return Error(
            fmt::format("{} has no kernel for {}, which {} needs; {} the library that has those kernels",
                        runtime, kernels, method, getOne));
    }
    if (logged("external_data_map") || logged("named data map") || logged("data for key") ||
        logged("load constant data")) {
        return Error(fmt::format(
            "{} cannot find the weights of {}; name the export's .ptd file with --weights", runtime, method));
    }
    if (kind == RuntimeKind::Runner && logged("status 0x21")) {
        return Error(
            fmt::format("{} ran out of its fixed-size memory pools on {}; build it with a larger "
                        "method_allocator_pool and temp_allocator_pool",
                        runtime, method));
    }
    return Error(otherFailure(kind, runtime, series, result));
}

}  // namespace etscope
