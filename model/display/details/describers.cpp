#include "model/display/details/describers.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/largest_first.h"
#include "model/base/module_path.h"
#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

double meanTicks(const OperatorTimes* row) {
    return row->mean.count;
}

}  // namespace

FractionalTicks meanOf(const Rows& rows) {
    FractionalTicks total;
    for (const OperatorTimes* row : rows) {
        total.count += row->mean.count;
    }
    return total;
}

Rows DetailsContext::rowsWhere(const std::function<bool(const OperatorInfo&)>& isWanted) const {
    Rows rows;
    for (const OperatorTimes& times : workload.operators) {
        if (isWanted(catalog.operators[times.op])) {
            rows.push_back(&times);
        }
    }
    sortLargestFirst(rows, meanTicks);
    return rows;
}

std::optional<OperatorId> DetailsContext::rowOfInstruction(std::optional<InstructionId> instruction) const {
    if (!instruction) {
        return std::nullopt;
    }
    const Rows ran = rowsWhere([&](const OperatorInfo& op) {
        return op.instruction == instruction && op.kind != OperatorKind::DelegateOp;
    });
    if (!ran.empty()) {
        return ran.front()->op;
    }
    const auto listed = catalog.instructions.find({workload.method, *instruction});
    return listed == catalog.instructions.end() ? std::nullopt : std::optional(listed->second.op);
}

std::string DetailsContext::time(FractionalTicks ticks) const {
    return formatDuration(ticks, profile.timeScale());
}

std::string DetailsContext::estimateSign(const Rows& rows) const {
    const bool estimated = std::ranges::any_of(
        rows, [&](const OperatorTimes* row) { return catalog.operators[row->op].estimated; });
    return std::string(estimated ? markSign(Mark::Kind::Estimated) : "");
}

std::int64_t DetailsContext::runNumber(BlockId run) const {
    const Blocks& blocks = profile.blocks();
    return 1 + std::count_if(blocks.begin(), blocks.begin() + run.value(), [&](const Block& other) {
               return other.kind == BlockKind::Run && other.label == blocks[run].label;
           });
}

Fact DetailsContext::timeAndShare(const std::string& name, FractionalTicks ticks) const {
    const std::optional<double> share = workload.share(ticks);
    return {name, ticks.count > 0 ? time(ticks) : "", {}, share ? formatShare(*share) : ""};
}

Fact DetailsContext::linkToOperator(const std::string& name, OperatorId op) const {
    const OperatorInfo& info = catalog.operators[op];
    const std::string& path = catalog.modules[info.module].path;
    const std::string_view sign =
        info.attribution == Attribution::Inferred ? markSign(Mark::Kind::Inferred) : "";
    return {name, info.op + callSuffix(info), subjectOf(catalog, workload.label, op),
            path.empty() ? "" : std::string(sign) + path};
}

Fact DetailsContext::linkToModule(const std::string& name, ModuleId module) const {
    const ModuleInfo& info = catalog.modules[module];
    return {name, moduleTitle(info.path), Subject{.method = workload.label, .module = info.path},
            std::string(leafName(info.className))};
}

FactGroup DetailsContext::costliest(const std::string& title, const Rows& rows) const {
    constexpr std::size_t kMostListed = 5;
    FactGroup group{title};
    Rows listed = rows;
    sortLargestFirst(listed, meanTicks, kMostListed);
    for (const OperatorTimes* row : listed) {
        Fact fact = linkToOperator(estimateSign({row}) + time(row->mean), row->op);
        // A table beside the pane often has no room for these.
        const OperatorInfo& op = catalog.operators[row->op];
        for (const std::string& line :
             {briefShapes(op.shapes, op.outputCount), std::string(withoutFolders(op.source))}) {
            fact.aside += (fact.aside.empty() || line.empty() ? "" : "\n") + line;
        }
        group.add(std::move(fact));
    }
    return group;
}

void DetailsContext::addTimes(Details& details, const Rows& rows, std::string_view sign,
                              std::optional<BlockId> block) const {
    if (rows.empty()) {
        return;
    }
    std::vector<Ticks>& samples = details.samples;
    if (rows.size() == workload.operators.size()) {
        samples = workload.totals;
    } else {
        TimeSeries total;
        for (const OperatorTimes* row : rows) {
            total.add(row->perRun);
        }
        samples = total.perRun();
    }
    const std::string mark(sign);
    details.figures = {{"Mean", mark + time(mean(samples))}, {"Median", mark + time(median(samples))}};
    if (const std::optional<double> share = workload.share(mean(samples))) {
        details.figures.push_back({"Of the run", mark + formatShare(*share)});
    }

    FactGroup& statistics = details.statistics;
    statistics.title = "Over " + formatCount(std::ssize(samples), "run");
    const auto addRun = [&](const std::string& name, std::ptrdiff_t position) {
        const BlockId run = workload.runs[position];
        statistics.add({name,
                        fmt::format("{} in run {}", time(fractional(samples[position])), runNumber(run)),
                        Subject{.method = workload.label, .block = run}});
    };
    if (const auto found = std::find(workload.runs.begin(), workload.runs.end(), block);
        found != workload.runs.end()) {
        addRun("This run", found - workload.runs.begin());
    }
    if (samples.size() > 1) {
        addRun("Fastest", std::ranges::min_element(samples) - samples.begin());
        addRun("Slowest", std::ranges::max_element(samples) - samples.begin());
        statistics.add({"p90, p99", time(percentile(samples, 90)) + ", " + time(percentile(samples, 99))});
    }
}

void DetailsContext::addFrames(Details& details, const OperatorInfo& op) const {
    if (!op.stack) {
        return;
    }
    const StackTrace trace = stackTraceOf(profile, *op.stack);
    details.frames.assign(trace.rbegin(), trace.rend());
    // The frame that reports give as the source leads, then come the user's own.
    const StackFrame* source = sourceFrame(trace);
    std::ranges::stable_sort(details.frames, std::greater{}, [source](const StackFrame& frame) {
        return std::pair(source != nullptr && frame == *source, isUsersOwn(frame));
    });
}

}  // namespace etscope
