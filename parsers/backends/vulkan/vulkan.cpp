// Vulkan: one event for each shader, on the GPU's clock. The delegate map holds no real handles, so the
// shaders' operators are lined up with the partition's nodes by family and output shape.
#include <algorithm>
#include <cstring>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/vulkan/dispatch.h"
#include "parsers/backends/vulkan/vulkan_layers.h"
#include "parsers/backends/vulkan/vulkan_step.h"

namespace etscope {
namespace {

/// The dispatches of one operator.
struct VulkanOperator {
    VulkanForm form;
    std::optional<std::int64_t> id;
    /// Among all of the call's events.
    std::vector<std::size_t> positions;
};

PhaseKind vulkanPhaseKind(std::string_view id) {
    if (id == "ETVK_COMPUTE_GRAPH_EXECUTE") {
        return PhaseKind::Accelerator;
    }
    if (id.starts_with("ETVK_COPY_")) {
        return PhaseKind::Copy;
    }
    return id == "ETVK_RESIZE" ? PhaseKind::Setup : PhaseKind::Enclosing;
}

InnerLabel labelOfDispatch(const Dispatch& dispatch, bool dynamic) {
    InnerLabel label{.placement = Placement::OwnClock,
                     .op = dispatch.op.empty() ? dispatch.shader : dispatch.op,
                     .inputs = dispatch.inputs,
                     .outputs = dispatch.outputs,
                     .note = "shader " + dispatch.shader};
    if (dispatch.staging) {
        label.op = mentions(dispatch.shader, "_to_nchw") ? "staging copy out" : "staging copy";
        markInserted(label);
    }
    if (dynamic) {
        // An id is written once, when the graph is built for its largest sizes.
        std::ranges::for_each(label.inputs, markAsBounds);
        std::ranges::for_each(label.outputs, markAsBounds);
    }
    return label;
}

void addToOperators(std::vector<VulkanOperator>& operators, const Dispatch& dispatch, std::size_t position) {
    const std::string family =
        dispatch.op.empty() ? vulkanFamilyOfShader(dispatch.shader) : vulkanFamily(dispatch.op);
    if (operators.empty() || !dispatch.operatorId || operators.back().id != dispatch.operatorId) {
        const auto output =
            dispatch.outputs.empty() ? std::nullopt : std::optional(dispatch.outputs.front().shape);
        operators.push_back({{family, output}, dispatch.operatorId});
    }
    operators.back().positions.push_back(position);
}

/// The passes squeeze and unsqueeze around some operators, so only the number of elements must agree.
int vulkanFormCost(const VulkanForm& event, const VulkanForm& step) {
    if (event.family != step.family) {
        return kCannotPair;
    }
    if (!event.output || !step.output || *event.output == *step.output || !isStatic(*step.output)) {
        return 0;
    }
    return elementCount(*event.output) == elementCount(*step.output) ? 1 : kCannotPair;
}

/// Lines up one call's operators with its steps, and judges the fit.
SequenceAlignment alignVulkan(std::span<const VulkanOperator> operators, std::span<const VulkanStep> steps,
                              Alignment& result) {
    std::unordered_set<std::string_view> families;
    std::vector<SequenceItem> stepItems;
    for (const VulkanStep& step : steps) {
        for (const VulkanForm& form : step.forms) {
            families.insert(form.family);
        }
        const bool heavy = std::ranges::any_of(
            step.forms, [](const VulkanForm& form) { return isVulkanHeavy(form.family); });
        stepItems.push_back({step.skipCost, heavy && step.skipCost != kSkipExpected});
    }
    // An operator of a family that the partition lacks is one that the backend fused from several nodes.
    std::vector<SequenceItem> operatorItems;
    std::vector<bool> fused;
    for (const VulkanOperator& op : operators) {
        const bool heavy = isVulkanHeavy(op.form.family);
        const bool glue = isVulkanGlue(op.form.family);
        fused.push_back(!heavy && !glue && !families.contains(op.form.family));
        operatorItems.push_back({glue || fused.back() ? kSkipExpected : kSkipUnexplained, heavy});
    }
    SequenceAlignment alignment =
        alignSequences(operatorItems, stepItems, [&](std::size_t op, std::size_t step) {
            int best = fused[op] ? unknownPairCost(stepItems[step]) : kCannotPair;
            for (const VulkanForm& form : steps[step].forms) {
                const int cost = vulkanFormCost(operators[op].form, form);
                best = best == kCannotPair || cost == 0 ? cost : best;
            }
            return best;
        });
    judgeFit(result, operatorItems, stepItems, alignment);
    // Only what no fusion explains may choose between methods.
    result.cost = result.unpaired * kSkipUnexplained;
    for (std::size_t op = 0; op < operators.size(); ++op) {
        alignment.pairings[op] = fused[op] ? EventPairing() : alignment.pairings[op];
    }
    return alignment;
}

void attributeVulkan(const VulkanOperator& op, const EventPairing& pairing, std::span<const VulkanStep> steps,
                     InnerLabel& label) {
    if (pairing.neverPaired() && isVulkanGlue(op.form.family)) {
        markInserted(label);
    }
    if (!pairing.alwaysPaired()) {
        return;
    }
    for (const std::size_t step : pairing.steps) {
        if (const std::optional<DebugHandle> handle = steps[step].handle) {
            addHandle(label.handles, *handle);
            label.inferred = true;
        }
    }
}

class VulkanBackend final : public Backend {
public:
    std::string_view id() const override { return "VulkanBackend"; }
    std::string describe(const CompileSpec& spec) const override {
        // Its options are flags and little-endian numbers.
        std::uint64_t number = 0;
        if (spec.value.empty() || spec.value.size() > sizeof number) {
            return formatCompileSpec(spec);
        }
        std::memcpy(&number, spec.value.data(), spec.value.size());
        return formatCompileSpec({spec.key, asBytes(std::to_string(number))});
    }
    bool recognises(const InnerEvent& event) const override {
        const std::string& id = event.key->delegateId;
        return id.starts_with("ETVK_") || (id.starts_with('{') && mentions(id, "\"dispatch_id\"")) ||
               id.starts_with("nchw_to_");
    }
    std::string_view caveat() const override {
        return "Vulkan times each shader on the GPU's clock; a shader's module is inferred from its operator "
               "and output shape.";
    }

    Alignment align(const Partition& partition, std::span<const InnerEvent> events) const override {
        const PartitionIndex index(partition);
        Alignment result;
        std::vector<VulkanOperator> operators;
        for (const InnerEvent& event : events) {
            const std::string& id = event.key->delegateId;
            if (id.starts_with("ETVK_")) {
                result.labels.push_back(phaseLabel(id, vulkanPhaseKind(id)));
            } else if (const std::optional<Dispatch> dispatch = readDispatch(id)) {
                if (!dispatch->staging) {
                    addToOperators(operators, *dispatch, result.labels.size());
                }
                result.labels.push_back(labelOfDispatch(*dispatch, index.dynamic()));
            } else {
                addForeignEvent(result, event);
            }
        }
        if (operators.empty()) {
            return result;
        }
        // Only the record has handles, but the blob knows what the passes made, so it has the last word on
        // the fit.
        const bool fitsInForm = result.fits;
        if (const std::vector<VulkanStep> steps = vulkanStepsOfRecord(index); !steps.empty()) {
            const SequenceAlignment alignment = alignVulkan(operators, steps, result);
            for (std::size_t op = 0; op < operators.size() && result.fits; ++op) {
                for (const std::size_t position : operators[op].positions) {
                    attributeVulkan(operators[op], alignment.pairings[op], steps, result.labels[position]);
                }
            }
        }
        if (const std::vector<VulkanStep> steps = vulkanStepsOfBlob(partition.blob); !steps.empty()) {
            result.fits = fitsInForm;
            alignVulkan(operators, steps, result);
        }
        return result;
    }

    std::optional<std::vector<BlobLayer>> layers(const Partition& partition) const override {
        return vulkanLayers(partition.blob);
    }

    std::string contradiction(const Partition& partition) const override {
        const PartitionIndex index(partition);
        if (index.nodes().empty() || index.dynamic()) {
            return {};
        }
        std::set<std::uint64_t> sizes;
        for (const Node* node : index.nodes()) {
            const Shape* shape = index.outputShape(*node);
            sizes.insert(shape != nullptr ? elementCount(*shape) : 0);
        }
        for (const VulkanStep& step : vulkanStepsOfBlob(partition.blob)) {
            const VulkanForm& form = step.forms.front();
            if (isVulkanHeavy(form.family) && form.output && !sizes.contains(elementCount(*form.output))) {
                return fmt::format(
                    "the program has a {} with a result of shape {}, but the ETRecord has none", form.family,
                    formatShape(*form.output));
            }
        }
        return {};
    }
};

}  // namespace

std::unique_ptr<const Backend> makeVulkanBackend() {
    return std::make_unique<VulkanBackend>();
}

}  // namespace etscope
