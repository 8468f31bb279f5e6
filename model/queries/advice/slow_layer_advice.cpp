// Costly layers that run far below the rate of their like. The files do not say why, so neither does this.
#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/runs/noise.h"
#include "model/queries/work/peers.h"

namespace etscope {
namespace {

/// The repeats of one layer.
struct SlowLayer {
    std::vector<OperatorId> operators;
    /// The one that loses the most time, and how it compares.
    const RatedOperator* worst = nullptr;
    PeerComparison peers;
    /// What they take beyond what they would at their peers' rate.
    FractionalTicks excess;
};

double excessOver(const RatedOperator& op, const PeerComparison& peers) {
    return op.median.count * (1 - peers.fraction);
}

/// Another process is likelier to interrupt a long operator than its shorter peers, but seldom in every run.
bool isSlowInEveryRun(const Workload& workload, const RatedOperator& op, const PeerComparison& peers) {
    constexpr double kBestFraction = 2.0 / 3;
    const Ticks fastest = std::ranges::min(workload.find(op.op)->perRun.perRun());
    return peers.fraction * op.median.count <= kBestFraction * fractional(fastest).count;
}

/// Spares reading the graph of a method whose products take too little for any advice.
bool hasCostlyProducts(const Catalog& catalog, const Workload& workload, double run) {
    double time = 0;
    std::unordered_map<std::string_view, double> byName;
    for (const OperatorTimes& times : workload.operators) {
        byName[catalog.operators[times.op].op] += times.median.count;
    }
    for (const auto& [name, sum] : byName) {
        time += namesProduct(name) ? sum : 0;
    }
    return time >= kWorthTelling * run;
}

Advice adviceOnSlowLayer(const Profile& profile, const std::string& folded, const SlowLayer& layer) {
    const OperatorInfo& op = profile.catalog().operators[layer.worst->op];
    const std::string& path = profile.catalog().modules[op.module].path;
    const bool isAlone = layer.operators.size() == 1;
    return {.code = "slow-layer",
            .cause = fmt::format("slow-layer {}", folded),
            .title = fmt::format("{} runs at {:.0f}% of the speed of similar layers", isAlone ? path : folded,
                                 layer.peers.fraction * 100),
            .evidence = fmt::format(
                "{} does {} multiply-accumulates at {} GFLOP/s, while the {} other operators of its type, "
                "{}, reach a median of {} GFLOP/s. At their speed {} would take {} less. The amount of data "
                "does not explain it: it moves bytes no faster than they do. Its shapes are {}.",
                path, formatLargeCount(layer.worst->macs), formatNumber(layer.worst->gigaflops),
                layer.peers.peers, op.op, formatNumber(layer.peers.gigaflops),
                isAlone ? "it" : fmt::format("the {} slow layers", layer.operators.size()),
                formatDuration(layer.excess, profile.timeScale()), op.shapes),
            .change =
                "The profile does not show why. See how its shapes and arguments differ from theirs, and "
                "time a variant of the layer before you change the model.",
            .operators = layer.operators,
            .report = "operators/roofline"};
}

}  // namespace

std::vector<Advice> adviseOnSlowLayers(const Profile& profile, const Workload& workload,
                                       const Progress& progress) {
    // With fewer, one disturbed run can be the median.
    constexpr std::size_t kFewestRuns = 3;
    const Catalog& catalog = profile.catalog();
    const double run = workload.runs.size() < kFewestRuns ? 0 : median(workload.totals).count;
    if (run <= 0 || !catalog.has(FileKind::Record) || !hasCostlyProducts(catalog, workload, run) ||
        noiseOf(profile, workload).value_or(Noise()).bendsMedian) {
        return {};
    }
    const Roofline roofline = rooflineOf(profile, workload, progress);
    const std::map<OperatorId, PeerComparison> comparisons = compareWithPeers(profile, roofline);
    std::map<std::string, SlowLayer> layers;
    for (const RatedOperator& op : roofline.operators) {
        const auto peers = comparisons.find(op.op);
        const std::string& path = catalog.modules[catalog.operators[op.op].module].path;
        if (peers == comparisons.end() || !peers->second.isFarBelow() || path.empty() ||
            !isSlowInEveryRun(workload, op, peers->second)) {
            continue;
        }
        SlowLayer& layer = layers[foldRepeats(path)];
        layer.operators.push_back(op.op);
        layer.excess.count += excessOver(op, peers->second);
        if (layer.worst == nullptr || excessOver(op, peers->second) > excessOver(*layer.worst, layer.peers)) {
            layer.worst = &op;
            layer.peers = peers->second;
        }
    }
    std::vector<Advice> advice;
    for (const auto& [folded, layer] : layers) {
        if (layer.excess.count >= kWorthTelling * run) {
            advice.push_back(adviceOnSlowLayer(profile, folded, layer));
        }
    }
    return advice;
}

}  // namespace etscope
