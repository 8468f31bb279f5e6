#include "parsers/backends/xnnpack/xnn_blob.h"

#include <array>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "parsers/backends/common/blob_buffer.h"
#include "schemas/xnnpack_graph_generated.h"

namespace etscope {
namespace {

namespace xnn_fb = fb::xnnpack;

/// Which slots of a node's table hold tensor ids.
struct SlotLayout {
    std::array<int, 5> inputs;
    std::size_t inputCount;
    int output;
};

constexpr SlotLayout inputsFrom(int first, std::size_t count) {
    return {{first, first + 1, first + 2, first + 3, first + 4}, count, first + static_cast<int>(count)};
}

constexpr SlotLayout concatenationOf(std::size_t count) {
    return {{1, 2, 3, 4, 7}, count, 5};
}

struct XnnNodeKind {
    XnnOp op;
    SlotLayout slots = inputsFrom(0, isBinary(op) ? 2 : 1);
};

/// By tag, from 1. Releases only ever append.
constexpr auto kXnnNodeKinds = std::to_array<XnnNodeKind>({
    {XnnOp::Add},
    {XnnOp::FullyConnected, inputsFrom(0, 3)},
    {XnnOp::Softmax},
    {XnnOp::Sigmoid},
    {XnnOp::Transpose, inputsFrom(2, 1)},
    {XnnOp::Clamp},
    {XnnOp::Convolution, inputsFrom(15, 3)},
    {XnnOp::Divide},
    {XnnOp::Resize, inputsFrom(2, 1)},
    {XnnOp::Pad, inputsFrom(3, 1)},
    {XnnOp::AveragePool, inputsFrom(10, 1)},
    {XnnOp::Minimum},
    {XnnOp::Convolution, inputsFrom(15, 3)},  // depthwise
    {XnnOp::MaxPool, inputsFrom(10, 1)},
    {XnnOp::Multiply},
    {XnnOp::Subtract},
    {XnnOp::Floor},
    {XnnOp::Convert},
    {XnnOp::Mean},
    {XnnOp::Reshape, inputsFrom(2, 1)},
    {XnnOp::ArgMaxPool, inputsFrom(6, 1)},
    {XnnOp::SquareRoot},
    {XnnOp::Ceiling},
    {XnnOp::Hardswish},
    {XnnOp::LeakyRelu, inputsFrom(1, 1)},
    {XnnOp::Maximum},
    {XnnOp::Negate},
    {XnnOp::Square},
    {XnnOp::Elu, inputsFrom(1, 1)},
    {XnnOp::Abs},
    {XnnOp::PRelu},
    {XnnOp::Concatenate, concatenationOf(2)},
    {XnnOp::Concatenate, concatenationOf(3)},
    {XnnOp::Concatenate, concatenationOf(4)},
    {XnnOp::Slice, inputsFrom(3, 1)},
    {XnnOp::Attention, inputsFrom(0, 5)},
    {XnnOp::BatchMatMul, inputsFrom(0, 2)},
    {XnnOp::Concatenate, concatenationOf(5)},
    {XnnOp::Deconvolution, inputsFrom(15, 3)},
    {XnnOp::Rsqrt},
    {XnnOp::Log},
    {XnnOp::Gelu},
    {XnnOp::Tanh},
    {XnnOp::Exp},
    {XnnOp::Sine},
    {XnnOp::Copy},
    {XnnOp::Cosine},
    {XnnOp::Gelu},  // approximated by tanh
});

/// By number. The names that start with `q` are quantised.
constexpr auto kXnnDatatypes =
    std::to_array<std::string_view>({"", "float32", "float16", "qint8", "quint8", "qint32", "qint8", "qint32",
                                     "qint4", "qint8", "qint4", "qint8", "int32", "float32", "bfloat16"});

std::uint32_t slotOf(const xnn_fb::Slots& slots, int slot) {
    const auto field = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(slot));
    return reinterpret_cast<const flatbuffers::Table&>(slots).GetField<std::uint32_t>(field, 0);
}

bool isPointwise(const xnn_fb::Slots& convolution) {
    // The filter's height and width, the two strides, and the number of groups.
    return convolution.slot4() == 1 && convolution.slot5() == 1 && convolution.slot6() == 1 &&
           convolution.slot7() == 1 && convolution.slot12() == 1;
}

class XnnBlobReader {
public:
    XnnBlobReader(Bytes bytes, const xnn_fb::Graph& graph) : bytes_(bytes), graph_(graph) {}

    void addValue(const xnn_fb::Value& value) {
        constexpr std::size_t kDynamicInt8 = 9;
        constexpr std::size_t kPackedDynamicInt8 = 11;
        const xnn_fb::QuantisedTensor* quantised = value.content_as_QuantisedTensor();
        const xnn_fb::Tensor* tensor = quantised != nullptr ? quantised->tensor() : value.content_as_Tensor();
        if (tensor == nullptr) {
            return;
        }
        const auto datatype = static_cast<std::size_t>(tensor->datatype());
        const std::string dtype(datatype < kXnnDatatypes.size() ? kXnnDatatypes[datatype] : "");
        const XnnTensorId id = blob_.tensors.add({
            .type = {dtype, blobShape(tensor->dims())},
            .quantised = quantised != nullptr || dtype.starts_with('q'),
            .dynamicallyQuantised = datatype == kDynamicInt8 || datatype == kPackedDynamicInt8,
            .constant = tensor->constant() != 0,
            .external = tensor->flags() != 0,
            .argument = tensor->external_id(),
        });
        ids_[tensor->id()] = id;
        XnnTensor& added = blob_.tensors[id];
        addStored(added, tensor->constant(), added.type, WeightRole::Weight);
        if (quantised == nullptr) {
            return;
        }
        if (const xnn_fb::ChannelScales* channels = quantised->scales_as_ChannelScales()) {
            addStored(added, channels->constant(), {"float32", {{channels->count()}}}, WeightRole::Scales);
        } else if (const xnn_fb::GroupScales* groups = quantised->scales_as_GroupScales()) {
            addStored(added, groups->constant(), {"bfloat16", {{groups->count()}}}, WeightRole::Scales);
        }
    }

    void addNode(const xnn_fb::Node& stored) {
        constexpr std::uint32_t kNoHandle = 65535;
        XnnNode node;
        if (stored.debug_handle() != kNoHandle) {
            node.handle = DebugHandle(stored.debug_handle());
        }
        if (stored.kind() >= 1 && stored.kind() <= kXnnNodeKinds.size() && stored.slots() != nullptr) {
            const XnnNodeKind& kind = kXnnNodeKinds[stored.kind() - 1];
            node.op = kind.op;
            node.pointwise = kind.op == XnnOp::Convolution && isPointwise(*stored.slots());
            connect(node, kind.slots, *stored.slots());
        }
        const xnn_fb::Bounds* bounds = stored.bounds();
        const bool bounded =
            bounds != nullptr && (std::isfinite(bounds->low()) || std::isfinite(bounds->high()));
        if (bounded && node.output && (isBinary(node.op) || node.op == XnnOp::Mean)) {
            const XnnTensorId result = *node.output;
            addWithClamp(std::move(node), result);
        } else {
            blob_.nodes.add(std::move(node));
        }
    }

    XnnBlob take() { return std::move(blob_); }

private:
    void addStored(XnnTensor& tensor, std::uint32_t index, const TensorType& type, WeightRole role) const {
        if (index == 0 || graph_.constants() == nullptr || index >= graph_.constants()->size()) {
            return;
        }
        const xnn_fb::Constant& constant = *graph_.constants()->Get(index);
        if (auto weight = blobWeight(bytes_, constant.key(), constant.offset(), constant.size())) {
            weight->type = type;
            weight->role = role;
            tensor.stored.push_back(std::move(*weight));
        }
    }

    /// The library cannot bound these nodes' results in place, so it puts the activation back as a node.
    void addWithClamp(XnnNode node, XnnTensorId result) {
        const XnnNodeId clamp(blob_.nodes.size() + 1);
        const XnnTensorId unbounded = blob_.tensors.add({.type = blob_.tensors[result].type,
                                                         .quantised = blob_.tensors[result].quantised,
                                                         .producer = blob_.nodes.nextId(),
                                                         .consumers = {clamp}});
        const std::optional<DebugHandle> handle = node.handle;
        node.output = unbounded;
        blob_.nodes.add(std::move(node));
        blob_.tensors[result].producer = blob_.nodes.add({XnnOp::Clamp, handle, {unbounded}, result});
    }

    /// An id that names no tensor, as that of an absent bias, is passed over.
    void connect(XnnNode& node, const SlotLayout& layout, const xnn_fb::Slots& slots) {
        for (const int slot : std::span(layout.inputs).first(layout.inputCount)) {
            if (const auto input = ids_.find(slotOf(slots, slot)); input != ids_.end()) {
                node.inputs.push_back(input->second);
                blob_.tensors[input->second].consumers.push_back(blob_.nodes.nextId());
            }
        }
        if (const auto output = ids_.find(slotOf(slots, layout.output)); output != ids_.end()) {
            node.output = output->second;
            blob_.tensors[output->second].producer = blob_.nodes.nextId();
        }
    }

    Bytes bytes_;
    const xnn_fb::Graph& graph_;
    XnnBlob blob_;
    std::unordered_map<std::uint32_t, XnnTensorId> ids_;
};

}  // namespace

std::optional<XnnBlob> readXnnBlob(Bytes bytes) {
    const BlobBuffer buffer(bytes, "XH00");
    const auto* graph = buffer.root<xnn_fb::Graph>("XN0");
    if (graph == nullptr || graph->nodes() == nullptr || graph->values() == nullptr) {
        return std::nullopt;
    }
    XnnBlobReader reader(bytes, *graph);
    for (const xnn_fb::Value* value : *graph->values()) {
        reader.addValue(*value);
    }
    for (const xnn_fb::Node* node : *graph->nodes()) {
        reader.addNode(*node);
    }
    return reader.take();
}

}  // namespace etscope
