#include "model/loading/eager_comparison.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/loading/build_profile.h"
#include "model/queries/compare/eager_gaps.h"
#include "model/store/profile.h"
#include "model/store/rows.h"

namespace etscope {
namespace {

/// Throws Error when the run cannot be the method's.
EagerGaps gapsOfLoggedRun(const Bundle& bundle, EagerMethod& method, const BackendSet& backends,
                          const Progress& progress) {
    // Later runs start from the state that the first left, which PyTorch's did not.
    std::vector<LoggedValue>& values = method.dump.logged.values;
    if (values.empty()) {
        throw Error("its run logged no tensors");
    }
    const std::size_t firstRun = values.front().block;
    std::erase_if(values, [&](const LoggedValue& value) { return value.block != firstRun; });

    Bundle alone;
    alone.program = bundle.program;
    alone.record = bundle.record;
    alone.dumps.emplace_back().content = std::move(method.dump);
    alone.debugBuffer.emplace();
    alone.debugBuffer->content = method.debugBuffer;
    alone.debugBuffer->owner = method.bufferOwner;
    const std::unique_ptr<Profile> logged = buildProfile(std::move(alone), backends, progress);
    const std::optional<MethodId> known = logged->catalog().knownMethod(method.name);
    if (!known) {
        throw Error("its run matches no method of that name");
    }
    if (std::ranges::count(logged->catalog().diagnostics, "wrong-debug-buffer", &Diagnostic::code) > 0) {
        throw Error("its debug buffer is truncated");
    }
    const std::vector<BlockId> run{BlockId(firstRun)};
    logged->assign({.method = method.name, .blocks = BlockSet(run)});
    return measureEagerGaps(*logged, *known, method.results, progress);
}

}  // namespace

std::vector<EagerGapRow> compareEagerResults(Bundle& bundle, const BackendSet& backends,
                                             const Progress& progress) {
    std::optional<Input<std::vector<EagerMethod>>> eager = std::exchange(bundle.eagerResults, std::nullopt);
    std::vector<EagerGapRow> rows;
    if (!eager) {
        return rows;
    }
    const auto note = [&](Severity severity, std::string_view code, std::string cause) {
        bundle.diagnostics.push_back({severity, std::string(code), std::move(cause), Remedy(), eager->path});
    };
    for (EagerMethod& method : eager->content) {
        const std::string prefix = eager->content.size() > 1 ? method.name + ": " : "";
        try {
            EagerGaps gaps = gapsOfLoggedRun(bundle, method, backends, progress);
            std::ranges::move(gaps.rows, std::back_inserter(rows));
            note(Severity::Info, kEagerVerdictCode, prefix + gaps.verdict);
            if (!gaps.unpaired.empty()) {
                note(Severity::Info, kEagerUnpairedCode, prefix + gaps.unpaired);
            }
        } catch (const Error& error) {
            note(Severity::Warning, "file-skipped",
                 fmt::format("skipped the method {} in {}: {}; profile the model again", method.name,
                             eager->name, error.what()));
        }
    }
    return rows;
}

void storeEagerGaps(Database& database, const std::vector<EagerGapRow>& gaps) {
    Inserter<EagerGapRow> rows(database);
    for (const EagerGapRow& gap : gaps) {
        rows.add(gap);
    }
}

}  // namespace etscope
