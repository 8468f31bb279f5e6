#include "model/loading/matching/matched_inputs.h"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "model/base/task.h"
#include "model/loading/matching/record_check.h"

namespace etscope {
namespace {

constexpr std::string_view kNoRunFits = "none of its methods matches a run in the ETDump";

template <typename Content>
Diagnostic mismatch(std::string code, const Input<Content>& file, std::string_view evidence) {
    return {Severity::Warning,
            std::move(code),
            fmt::format("{} is from another export of the model: {}. This file was ignored, so operators and "
                        "modules are not named from it",
                        file.name, evidence),
            {"open the .pte, ETRecord and ETDump of the same export."},
            file.path};
}

/// Null when the record cannot be tied to the bundle's other files.
const ExportRecord* usableRecord(const Bundle& bundle, std::vector<Diagnostic>& diagnostics) {
    if (!bundle.record) {
        return nullptr;
    }
    const std::vector<RecordedMethod>& methods = bundle.record->content.methods;
    const bool hasGraph =
        std::ranges::any_of(methods, [](auto& method) { return !method.graph.nodes.empty(); });
    const bool hasMap =
        std::ranges::any_of(methods, [](auto& method) { return !method.instructions.empty(); });
    if (!hasGraph) {
        diagnostics.push_back(
            {Severity::Warning,
             "record-empty",
             fmt::format("{} holds no graph, so operators cannot be attributed to modules.",
                         bundle.record->name),
             {"Write the ETRecord again with the edge program in it, as generate_etrecord=True does."},
             bundle.record->path});
    } else if (!hasMap) {
        diagnostics.push_back(
            {Severity::Warning,
             "record-unmapped",
             fmt::format(
                 "{} has no debug handle map, so its graph cannot be linked to the operators that ran.",
                 bundle.record->name),
             {"Save the ETRecord after calling to_executorch()."},
             bundle.record->path});
    }
    const bool isAlone = !bundle.program && bundle.dumps.empty();
    return hasMap || (hasGraph && isAlone) ? &bundle.record->content : nullptr;
}

}  // namespace

MatchedInputs matchInputs(const Bundle& bundle, const Trace& trace, const BackendSet& backends,
                          const Progress& progress) {
    MatchedInputs matched;
    const auto matchWith = [&](const Program* program, const ExportRecord* record) {
        matched.program = program;
        matched.record = record;
        matched.matcher =
            std::make_unique<Matcher>(trace, exportedMethods(program, record), backends, progress);
        return !matched.matcher->nothingFits();
    };
    const auto dismissRecord = [&](std::string_view evidence) {
        matched.diagnostics.push_back(mismatch("record-mismatch", *bundle.record, evidence));
    };

    const ExportRecord* record = usableRecord(bundle, matched.diagnostics);
    if (bundle.program) {
        const Program& program = bundle.program->content;
        // The record nearly always belongs to the program, so matching does not wait to hear that.
        std::future<std::string> check = startTask([&program, &backends, record] {
            return record != nullptr ? recordContradiction(*record, program, backends) : "";
        });
        const bool fitsWithRecord = matchWith(&program, record);
        const std::string contradiction = check.get();
        if (contradiction.empty() ? fitsWithRecord : matchWith(&program, nullptr)) {
            if (!contradiction.empty()) {
                dismissRecord(contradiction);
            }
            return matched;
        }
        matched.diagnostics.push_back(mismatch("program-mismatch", *bundle.program, kNoRunFits));
        // A record that agrees with the wrong program is wrong too, though alone it might seem to fit.
        if (record != nullptr && contradiction.empty()) {
            dismissRecord(kNoRunFits);
            record = nullptr;
        }
    }
    if (!matchWith(nullptr, record) && record != nullptr) {
        dismissRecord(kNoRunFits);
        matchWith(nullptr, nullptr);
    }
    return matched;
}

}  // namespace etscope
