#include "model/queries/compare/eager_gaps.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/compare/accuracy_loss.h"

namespace etscope {
namespace {

struct EagerPair {
    TracedTensor tensor;
    /// Absent for a method's output.
    std::optional<GraphValueId> value;
    std::optional<int> output;
    Difference difference;
    bool inferred = false;

    double decibels() const { return difference.snrDecibels().value_or(-HUGE_VAL); }
};

/// A name that a control-flow body repeats could mean either node, so it is not used.
std::map<GraphValueId, const RawTensor*> eagerValuesOf(const Graph& graph, const EagerResults& eager) {
    std::map<std::string_view, int> namesakes;
    for (const Node& node : graph.nodes) {
        ++namesakes[node.name];
    }
    std::map<GraphValueId, const RawTensor*> values;
    for (const Node& node : graph.nodes) {
        for (std::size_t result = 0; result < node.outputs.size(); ++result) {
            const auto found = eager.ofNodes.find({node.name, result});
            if (found != eager.ofNodes.end() && graph.stage == eager.stage && namesakes[node.name] == 1) {
                values[node.outputs[result]] = &found->second;
            }
        }
    }
    return values;
}

bool hasLayoutOf(const RawTensor& reference, const LoggedTensor& tensor) {
    return reference.dtype == tensor.layout.dtype && reference.sizes == tensor.layout.sizes;
}

class EagerPairer {
public:
    EagerPairer(const Profile& logged, const TensorOrigins& origins, const EagerResults& eager,
                const Progress& progress)
        : logged_(logged),
          origins_(origins),
          eager_(eager),
          values_(eagerValuesOf(origins.graph(), eager)),
          progress_(progress) {}

    /// Where a call has several results of one type and shape, each takes the node that it comes closest to.
    void pairResults(const RunTensors& results) {
        std::vector<EagerPair> possible;
        for (const TracedTensor& tensor : origins_.trace(results)) {
            std::ranges::move(possiblePairs(tensor), std::back_inserter(possible));
        }
        std::ranges::stable_sort(possible, std::greater(), &EagerPair::decibels);
        std::set<const LoggedTensor*> paired;
        std::set<std::optional<GraphValueId>> taken;
        for (const EagerPair& pair : possible) {
            if (!(pair.inferred && taken.contains(pair.value)) && paired.insert(pair.tensor.logged).second) {
                taken.insert(pair.value);
                pairs_.push_back(pair);
            }
        }
    }

    /// From the end, since a program also returns the inputs that it changed, and those come first.
    void pairOutputs(const RunTensors& outputs) {
        for (std::size_t back = std::min(outputs.size(), eager_.outputs.size()); back > 0; --back) {
            const LoggedTensor& tensor = *outputs[outputs.size() - back];
            const std::size_t position = eager_.outputs.size() - back;
            if (tensor.statistics && hasLayoutOf(eager_.outputs[position], tensor)) {
                EagerPair pair;
                pair.tensor.logged = &tensor;
                pair.output = static_cast<int>(position);
                pair.difference.add(eager_.outputs[position], valuesOf(logged_, tensor));
                pairs_.push_back(pair);
            }
        }
    }

    std::vector<EagerPair> finish() {
        std::ranges::sort(pairs_, {}, [](const EagerPair& pair) { return pair.tensor.logged->id; });
        return std::move(pairs_);
    }

private:
    /// None unless it can be compared with every value that it may be, since the closest might be missing.
    std::vector<EagerPair> possiblePairs(const TracedTensor& tensor) const {
        if (!tensor.logged->statistics || elementCount(tensor.logged->layout.sizes) == 0) {
            return {};
        }
        const RawTensor actual = valuesOf(logged_, *tensor.logged);
        std::vector<EagerPair> pairs;
        for (const GraphValueId value : tensor.candidates) {
            progress_.stopIfCancelled();
            EagerPair pair{origins_.traceAs(*tensor.logged, value), value};
            const auto reference = values_.find(value);
            if (reference == values_.end() || pair.tensor.lacksScale) {
                return {};
            }
            if (hasLayoutOf(*reference->second, *tensor.logged)) {
                const IntegerScale scale = pair.tensor.scale.value_or(IntegerScale());
                pair.difference.add(*reference->second, actual, scale, scale);
                pairs.push_back(pair);
            }
        }
        for (EagerPair& pair : pairs) {
            pair.inferred = pairs.size() > 1;
        }
        return pairs;
    }

    const Profile& logged_;
    const TensorOrigins& origins_;
    const EagerResults& eager_;
    std::map<GraphValueId, const RawTensor*> values_;
    const Progress& progress_;
    std::vector<EagerPair> pairs_;
};

EagerGapRow gapRowOf(const EagerPair& pair, const TensorOrigins& origins) {
    const Graph& graph = origins.graph();
    const auto producerOf = [&](std::optional<GraphValueId> value) {
        return value ? graph.values[*value].producer : std::nullopt;
    };
    const LoggedTensor& tensor = *pair.tensor.logged;
    const std::optional<NodeId> node = producerOf(pair.value);
    const std::optional<NodeId> layer = producerOf(pair.tensor.origin);
    return {.method = tensor.subject.method,
            .instruction = tensor.subject.instruction,
            .output = pair.output,
            .op = pair.output ? "method output" : tensor.op,
            .module = layer ? origins.moduleOf(*layer) : tensor.subject.module,
            .node = node ? graph.nodes[*node].name : "",
            .dtype = tensor.layout.dtype,
            .shape = formatShape(exactShape(tensor.layout.sizes)),
            .mse = pair.difference.mse(),
            .snrDecibels = pair.difference.snrDecibels(),
            .cosine = pair.difference.cosine(),
            .inferred = pair.inferred};
}

/// Words the verdict, and marks the row at which most is lost unless all errors are too small to matter.
void judgeGaps(const std::vector<EagerPair>& pairs, const TensorOrigins& origins, EagerGaps& gaps) {
    // A relative error of a hundred-thousandth, which summing float32 numbers in another order can give.
    constexpr double kRoundingDecibels = 100;
    std::vector<PooledPair> pooled(pairs.size());
    double lowest = HUGE_VAL;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        pooled[index].first.changed = pairs[index].tensor;
        pooled[index].difference = pairs[index].difference;
        lowest = std::min(lowest, pairs[index].decibels());
    }
    gaps.verdict =
        fmt::format("Compared with eager PyTorch: {}{}. ", formatCount(std::ssize(pairs), "result"),
                    std::isfinite(lowest) ? fmt::format(", whose lowest SNR is {:.1f} dB", lowest) : "");
    if (std::isfinite(lowest) && lowest >= kRoundingDecibels) {
        gaps.verdict += "Rounding alone gives errors of that size.";
        return;
    }
    const std::optional<std::size_t> largest = largestLoss(pooled, origins);
    if (largest) {
        gaps.rows[*largest].largestLoss = true;
    }
    gaps.verdict += describeLoss(pooled, largest, origins, "the model");
}

std::string describeUncompared(const Profile& logged, const std::vector<LoggedTensor>& tensors,
                               const std::vector<EagerPair>& pairs) {
    const auto isResult = [](const LoggedTensor& tensor) {
        return (tensor.role == LoggedRole::Output || tensor.role == LoggedRole::MethodOutput) &&
               elementCount(tensor.layout.sizes) != 0;
    };
    const auto isOfDelegate = [&](const LoggedTensor& tensor) {
        return tensor.subject.op &&
               logged.catalog().operators[*tensor.subject.op].kind == OperatorKind::Delegate;
    };
    std::string text = std::ranges::any_of(tensors, isOfDelegate)
                           ? "Inside a delegate, only the outputs of its calls can be compared."
                           : "";
    if (const std::int64_t left = std::ranges::count_if(tensors, isResult) - std::ssize(pairs); left > 0) {
        text += fmt::format(
            "{}Not compared: {} with no known counterpart in PyTorch, or quantised without a per-tensor "
            "scale.",
            text.empty() ? "" : " ", formatCount(left, "logged result"));
    }
    return text;
}

}  // namespace

EagerGaps measureEagerGaps(const Profile& logged, MethodId method, const EagerResults& eager,
                           const Progress& progress) {
    const std::vector<LoggedTensor> tensors = readLoggedTensors(logged, {}, progress);
    std::map<LoggedRole, RunTensors> byRole;
    for (const LoggedTensor& tensor : tensors) {
        byRole[tensor.role].push_back(&tensor);
    }
    const TensorOrigins origins(logged, method, progress);
    EagerPairer pairer(logged, origins, eager, progress);
    pairer.pairResults(byRole[LoggedRole::Output]);
    pairer.pairOutputs(byRole[LoggedRole::MethodOutput]);
    const std::vector<EagerPair> pairs = pairer.finish();

    EagerGaps gaps;
    for (const EagerPair& pair : pairs) {
        gaps.rows.push_back(gapRowOf(pair, origins));
    }
    judgeGaps(pairs, origins, gaps);
    gaps.unpaired = describeUncompared(logged, tensors, pairs);
    return gaps;
}

bool wasComparedWithEager(const Profile& profile) {
    return std::ranges::count(profile.catalog().diagnostics, kEagerVerdictCode, &Diagnostic::code) > 0;
}

}  // namespace etscope
