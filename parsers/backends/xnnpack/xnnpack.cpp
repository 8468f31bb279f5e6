// XNNPACK: events carry only an operator's type, so they are lined up with the partition's nodes in order.
#include <string>
#include <unordered_set>

#include <fmt/format.h>

#include "parsers/backends/common/fit.h"
#include "parsers/backends/common/labels.h"
#include "parsers/backends/xnnpack/xnn_call.h"
#include "parsers/backends/xnnpack/xnn_graph.h"
#include "parsers/backends/xnnpack/xnn_layers.h"

namespace etscope {
namespace {

/// `Add (ND)` for `Add (ND) #2`. Empty for an id of another form.
std::string_view xnnEventType(std::string_view id) {
    const std::size_t mark = id.rfind(" #");
    const bool numbered =
        mark != id.npos && mark + 2 < id.size() && id.find_first_not_of("0123456789", mark + 2) == id.npos;
    return numbered ? id.substr(0, mark) : std::string_view();
}

/// Whether the record has nodes of this kind under the node's handle, and none can have its size.
bool differsInSize(const XnnBlob& blob, const XnnNode& node, const PartitionIndex& index) {
    // A long concatenation is cut into several.
    if (!node.handle || !node.output || node.op == XnnOp::Concatenate || node.op == XnnOp::ArgMaxPool ||
        kXnnGlue.contains(node.op)) {
        return false;
    }
    bool differs = false;
    for (const Node* carrier : index.nodesWith(*node.handle)) {
        const Shape* shape = index.outputShape(*carrier);
        if (shape != nullptr && xnnOpOfNode(carrier->op) == node.op) {
            if (!isStatic(*shape) ||
                elementCount(*shape) == elementCount(blob.tensors[*node.output].type.shape)) {
                return false;
            }
            differs = true;
        }
    }
    return differs;
}

/// Whether a layer with weights has a handle that the record gives to element-wise nodes alone.
bool differsInKind(const XnnNode& node, const PartitionIndex& index) {
    constexpr XnnOpSet kWeighted{XnnOp::Convolution, XnnOp::Deconvolution, XnnOp::FullyConnected};
    if (!node.handle || !kWeighted.contains(node.op) || !index.knows(*node.handle)) {
        return false;
    }
    return std::ranges::all_of(index.nodesWith(*node.handle), [](const Node* carrier) {
        return isUnary(xnnOpOfNode(carrier->op)) || isBinary(xnnOpOfNode(carrier->op));
    });
}

class XnnpackBackend final : public Backend {
public:
    std::string_view id() const override { return "XnnpackBackend"; }
    bool recognises(const InnerEvent& event) const override {
        return !xnnEventType(event.key->delegateId).empty();
    }
    std::string_view caveat() const override {
        return "XNNPACK times each operator in whole microseconds but does not say which layer it is; "
               "modules are inferred from the order of the partition's nodes.";
    }

    Alignment align(const Partition& partition, std::span<const InnerEvent> events) const override {
        Alignment result;
        std::vector<XnnEvent> operators;
        for (const InnerEvent& event : events) {
            const std::string_view type = xnnEventType(event.key->delegateId);
            if (type.empty()) {
                addForeignEvent(result, event);
                continue;
            }
            operators.push_back(
                {result.labels.size(), xnnOpOfEvent(type), mentions(type, ", Q") || mentions(type, ", PQ")});
            // The library has no name for the table that replaces a chain of quantised operators.
            const bool lookup = type.starts_with("Invalid Unary Op");
            result.labels.push_back(
                {.placement = Placement::Invented, .op = std::string(lookup ? "Lookup Table" : type)});
        }
        if (operators.empty()) {
            return result;
        }
        const PartitionIndex index(partition);
        if (const std::optional<XnnBlob> blob = readXnnBlob(partition.blob)) {
            alignXnnCall(std::move(operators), xnnStepsOfBlob(*blob, partition, index), XnnStepSource::Blob,
                         result);
        } else if (std::vector<XnnStep> steps = xnnStepsOfRecord(index); !steps.empty()) {
            alignXnnCall(std::move(operators), std::move(steps), XnnStepSource::Record, result);
        }
        return result;
    }

    std::optional<BlobGraph> graphOf(const Partition& partition) const override {
        return xnnGraphOf(partition);
    }

    std::optional<std::vector<BlobLayer>> layers(const Partition& partition) const override {
        return xnnLayers(partition);
    }

    std::string contradiction(const Partition& partition) const override {
        const std::optional<XnnBlob> blob = readXnnBlob(partition.blob);
        if (!blob || partition.recorded == nullptr) {
            return {};
        }
        const PartitionIndex index(partition);
        const std::unordered_set<DebugHandle> listed(partition.recorded->handles.begin(),
                                                     partition.recorded->handles.end());
        for (const XnnNode& node : blob->nodes) {
            if (node.handle && !listed.contains(*node.handle)) {
                return fmt::format(
                    "the program's partition holds debug handle {}, but the ETRecord's does not",
                    node.handle->value());
            }
            if (differsInKind(node, index) || differsInSize(*blob, node, index)) {
                return fmt::format(
                    "the node with debug handle {} has a different {} in the program than in the ETRecord",
                    node.handle->value(), differsInKind(node, index) ? "operator" : "shape");
            }
        }
        return {};
    }
};

}  // namespace

std::unique_ptr<const Backend> makeXnnpackBackend() {
    return std::make_unique<XnnpackBackend>();
}

}  // namespace etscope
