// One run or one load.
#include <algorithm>

#include <fmt/format.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/runs/run_ends.h"
#include "model/reports/derived/run_excess.h"
#include "model/reports/table/cell_text.h"

namespace etscope {
namespace {

std::string_view matchText(Match match) {
    constexpr std::array kTexts{"Certain: only this method fits its events.",
                                "Ambiguous: several methods fit its events.", "Assigned by you.",
                                "Unknown: no open file names its method."};
    return kTexts[static_cast<std::size_t>(match)];
}

FactGroup blockFacts(const DetailsContext& context, const Block& block) {
    FactGroup group{"In the ETDump"};
    group.add(
        {"Block", std::to_string(block.id.value()), {}, "(every load and run is one block, counted from 0)"});
    group.add({"Starts at", context.time(fractional(block.start))});
    group.add({"Method", block.match ? std::string(matchText(*block.match)) : ""});
    group.add({"Test case", block.bundledInput ? std::to_string(*block.bundledInput) : ""});
    group.add({"File", context.catalog.files[block.file].name});
    return group;
}

FactGroup excessFacts(const DetailsContext& context, const Block& block) {
    constexpr std::size_t kMostListed = 5;
    Filter largest = context.filter;
    largest.top = kMostListed;
    const Table excess = runExcess(context.profile, largest, block.id, context.progress).table();
    FactGroup group{"Operators that were slower than usual"};
    for (const Row& row : excess.rows) {
        if (numberIn(excess.cell(row, "excess")).value_or(0) > 0 && row.subject.op) {
            Fact fact = context.linkToOperator("+" + displayText(excess, row, excess.columnIndex("excess")),
                                               *row.subject.op);
            fact.link = row.subject;
            group.add(std::move(fact));
        }
    }
    return group;
}

void addStop(Details& details, const DetailsContext& context, const Block& block) {
    const SiteInfo* site = lastInstructionOf(context.profile, block);
    if (site == nullptr) {
        return;
    }
    details.caveats.emplace_back(
        "An ETDump does not record errors, so where the run stopped is inferred from its last event.");
    FactGroup group{"Stopped at"};
    group.add({"Instruction", std::to_string(site->instruction.value_or(InstructionId()).value())});
    group.add({"Operator", site->label});
    if (site->op) {
        const OperatorInfo& op = context.catalog.operators[*site->op];
        if (op.attribution != Attribution::None) {
            group.add(context.linkToModule("Module", op.module));
        }
        context.addFrames(details, op);
        details.framesOwner = site->label;
    }
    details.groups.insert(details.groups.begin(), std::move(group));
}

void addComparison(Details& details, const DetailsContext& context, Ticks total) {
    details.samples = context.workload.totals;
    const FractionalTicks typical = median(details.samples);
    details.figures.push_back({"Median", context.time(typical)});
    if (typical.count > 0) {
        const double ratio = fractional(total).count / typical.count;
        details.figures.push_back(
            {"Difference", ratio >= 2 ? formatNumber(ratio) + "×" : formatChange(ratio - 1)});
    }
}

}  // namespace

Details describeBlock(const DetailsContext& context, const Block& block) {
    Details details{.title = fmt::format("Block {}", block.id.value()),
                    .groups = {blockFacts(context, block)}};
    if (block.total) {
        details.figures.push_back({"Took", context.time(fractional(*block.total))});
    }
    if (block.kind == BlockKind::Load) {
        details.subtitle =
            "Loading " + (block.label.empty() ? "a method; the ETDump does not say which" : block.label);
    } else if (block.kind == BlockKind::Failed) {
        details.subtitle = "A run that did not finish. It is left out of every figure.";
        addStop(details, context, block);
    } else if (block.kind == BlockKind::WarmUp) {
        details.subtitle = "A warm-up run of " + block.label + ". It is left out of every figure.";
    } else if (block.kind == BlockKind::Other) {
        details.subtitle = block.name + ": neither a run nor a load";
    } else {
        const auto isSibling = [&](const Block& other) {
            return other.kind == BlockKind::Run && other.label == block.label;
        };

        details.title = fmt::format("Run {} of {}", context.runNumber(block.id),
                                    std::ranges::count_if(context.profile.blocks(), isSibling));
        details.subtitle = "One run of " + block.label;
        if (block.total && context.workload.runs.size() > 1) {
            addComparison(details, context, *block.total);
        }
        details.groups.insert(details.groups.begin(), excessFacts(context, block));
    }
    return details;
}

}  // namespace etscope
