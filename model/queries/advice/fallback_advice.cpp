// Words each cause of fallbacks that costs enough.
#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/advice/fallback_causes.h"
#include "model/records/operators/operator_names.h"

namespace etscope {
namespace {

/// `expand_copy ×24, where ×12 and 6 more`.
std::string piecesOf(const Catalog& catalog, const FallbackCause& cause) {
    constexpr std::size_t kMostTypes = 4;
    // The kernels come costliest first, and so do their types.
    std::vector<std::string_view> types;
    std::map<std::string_view, std::int64_t> counts;
    for (const OperatorId kernel : cause.kernels) {
        if (const std::string_view type = plainOperatorName(catalog.operators[kernel].op);
            counts[type]++ == 0) {
            types.push_back(type);
        }
    }
    types.resize(std::min(types.size(), kMostTypes));
    std::vector<std::string> parts;
    std::int64_t rest = std::ssize(cause.kernels);
    for (const std::string_view type : types) {
        parts.push_back(fmt::format("{} ×{}", type, counts[type]));
        rest -= counts[type];
    }
    return fmt::format("{}{}", fmt::join(parts, ", "), rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string whyItFellBack(const Catalog& catalog, const FallbackCause& cause) {
    switch (cause.kind) {
        case FallbackCause::Kind::Decomposed:
            return fmt::format(
                "Export decomposes it into simpler operators, and these are not delegated: {}.",
                piecesOf(catalog, cause));
        case FallbackCause::Kind::NoOp:
            return "Each of these kernels only copies a tensor to another of the same shape and dtype.";
        case FallbackCause::Kind::Constant:
            return fmt::format("These kernels depend only on weights and constants, not on any input: {}.",
                               piecesOf(catalog, cause));
        case FallbackCause::Kind::Refused:
            break;
    }
    const std::string_view original = plainOperatorName(cause.refusal.originalOp);
    const std::string origin = original.empty() || original == cause.op
                                   ? ""
                                   : fmt::format("Export adds it when it decomposes {}. ", original);
    const bool isHeavy = isHeavyKernel(catalog.operators[cause.kernels.front()].op);
    return origin + cause.refusal.detail +
           (isHeavy ? " ExecuTorch's own kernels for convolutions and matrix products are often many times "
                      "slower than a backend's."
                    : "");
}

std::string whatItCosts(const Profile& profile, const Workload& workload, const FallbackCause& cause) {
    const auto time = [&](const std::vector<OperatorId>& rows) {
        return formatDuration(stakeOf(workload, rows).value_or(Stake()).median, profile.timeScale());
    };
    std::string text;
    if (!cause.conversions.empty()) {
        text += fmt::format(
            " It runs in float in a quantised model, which adds {} to quantise and dequantise around it, "
            "taking {}.",
            formatCount(std::ssize(cause.conversions), "kernel"), time(cause.conversions));
    }
    if (!cause.writeBacks.empty()) {
        text += fmt::format(" Copying the result back into the buffer takes {}.", time(cause.writeBacks));
    }
    const bool edgesCost = stakeOf(workload, cause.edges).value_or(Stake()).median.count > 0;
    if (cause.splits > 0) {
        text += fmt::format(" It splits the graph into separate delegate calls {}",
                            cause.splits == 1 ? "once" : fmt::format("{} times", cause.splits));
        text += !edgesCost ? "."
                           : fmt::format(
                                 ", and the copies, layout changes and conversions at the boundaries of "
                                 "those calls take {} (inferred).",
                                 time(cause.edges));
    }
    if (cause.allKernels() == cause.kernels && !edgesCost) {
        return text;
    }
    return fmt::format(" {} {}.{} These are medians, so they need not add up to the total.",
                       cause.kernels.size() == 1 ? "The kernel takes" : "The kernels take",
                       time(cause.kernels), text);
}

std::string_view untestedChange(const FallbackCause& cause) {
    if (cause.kind == FallbackCause::Kind::NoOp) {
        return "Try removing the call.";
    }
    if (const std::string_view failed = failedRewriteOf(cause.op, cause.refusal); !failed.empty()) {
        return failed;
    }
    switch (cause.kind == FallbackCause::Kind::Decomposed ? Reason::UnsupportedOp : cause.refusal.reason) {
        case Reason::UnsupportedOp:
            return "Try writing it with operators that the backend supports.";
        case Reason::Dtype:
            return "Try computing it in a dtype that the backend supports.";
        case Reason::Argument:
        case Reason::Rank:
            return "Try writing it with shapes and arguments that the backend supports.";
        case Reason::DynamicShape:
            return "Try exporting with static shapes.";
        case Reason::WeightsNotConstant:
            return "Try computing the weight before export or, if it depends on the input, using torch.bmm.";
        case Reason::Quantization:
            return "Try quantising the model with the backend's own quantiser.";
        case Reason::Unknown:
            break;
    }
    return "Save the partitioner's log during export and open it with these files; it may say why the "
           "operator was not delegated.";
}

std::string changeFor(const Catalog& catalog, const FallbackCause& cause) {
    if (cause.rewrite != nullptr) {
        return std::string(cause.rewrite->change);
    }
    return catalog.has(FileKind::Record)
               ? fmt::format("No tested change is known. {}", untestedChange(cause))
               : "Open the ETRecord of this export too. With it, etscope can tell which call in the model "
                 "this comes from, and whether it knows a tested change.";
}

std::string_view codeOf(FallbackCause::Kind kind) {
    return kind == FallbackCause::Kind::Decomposed ? "decomposed-op"
           : kind == FallbackCause::Kind::NoOp     ? "no-op-kernels"
           : kind == FallbackCause::Kind::Constant ? "constant-kernels"
                                                   : "refused-op";
}

}  // namespace

std::vector<Advice> adviseOnFallbacks(const Profile& profile, const Workload& workload,
                                      const Progress& progress) {
    std::vector<Advice> all;
    if (workload.runs.empty()) {
        return all;
    }
    // No median is above twice its mean, so most causes need no closer look.
    const double leastMean = kWorthChanging * median(workload.totals).count / 2;
    for (const FallbackCause& cause : fallbackCauses(profile, workload, progress)) {
        progress.stopIfCancelled();
        if (cause.edges.empty() && cause.mean.count < leastMean) {
            continue;
        }
        std::vector<OperatorId> rows = cause.allKernels();
        rows.insert(rows.end(), cause.edges.begin(), cause.edges.end());
        const Rewrite* rewrite = cause.rewrite;
        if (stakeOf(workload, rows).value_or(Stake()).shareOfMedianRun <
            (rewrite != nullptr ? kWorthChanging : kWorthTelling)) {
            continue;
        }
        all.push_back(
            {.code = std::string(codeOf(cause.kind)),
             .cause = cause.id,
             .title = cause.title(),
             .evidence = whyItFellBack(profile.catalog(), cause) + whatItCosts(profile, workload, cause),
             .change = changeFor(profile.catalog(), cause),
             .python = std::string(rewrite != nullptr ? rewrite->python : ""),
             .operators = std::move(rows),
             .report = "fallbacks"});
    }
    return all;
}

}  // namespace etscope
