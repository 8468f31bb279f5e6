#include "tests/parsers/backends/made_up_call.h"

#include <map>

#include <fmt/format.h>

#include "parsers/backends/registry.h"
#include "schemas/xnnpack_graph_generated.h"

namespace etscope::test {
namespace {

/// Slot to value, for a node whose operands are these tensors.
std::map<int, std::uint32_t> xnnSlots(const XnnChain::Link& link, std::uint32_t input, std::uint32_t weight,
                                      std::uint32_t output) {
    constexpr std::uint32_t kAbsent = 0xFFFFFFFF;
    switch (link.tag) {
        case XnnTag::Add:
        case XnnTag::Multiply:
            return {{0, input}, {1, weight}, {2, output}};
        case XnnTag::FullyConnected:
            return {{0, input}, {1, weight}, {2, kAbsent}, {3, output}};
        case XnnTag::Conv:
        case XnnTag::DepthwiseConv:
            return {{4, link.window}, {5, link.window}, {6, 1},        {7, 1},      {12, 1},
                    {15, input},      {16, weight},     {17, kAbsent}, {18, output}};
        case XnnTag::Transpose:
        case XnnTag::Reshape:
            return {{2, input}, {3, output}};
        case XnnTag::Pad:
        case XnnTag::Slice:
            return {{3, input}, {4, output}};
        default:
            return {{0, input}, {1, output}};
    }
}

}  // namespace

Shape shapeOf(const std::vector<std::int64_t>& sizes) {
    Shape shape;
    for (const std::int64_t size : sizes) {
        shape.push_back({size});
    }
    return shape;
}

std::string XnnChain::blob() const {
    namespace xnn = fb::xnnpack;
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<xnn::Value>> values;
    const auto addTensor = [&](std::int16_t datatype, std::uint32_t elements, bool constant, bool external) {
        const auto id = static_cast<std::uint32_t>(values.size());
        const auto tensor = xnn::CreateTensor(builder, datatype, builder.CreateVector(&elements, 1),
                                              constant ? 1 : 0, id, external ? 1 : 0, id);
        values.push_back(xnn::CreateValue(builder, xnn::AnyTensor::Tensor, tensor.Union()));
        return id;
    };
    std::vector<flatbuffers::Offset<xnn::Node>> nodes;
    std::uint32_t input = addTensor(1, 8, false, true);
    std::int16_t inputType = 1;
    for (const Link& link : links_) {
        const std::uint32_t weight = addTensor(inputType, 8, true, false);
        const std::uint32_t output =
            addTensor(link.datatype, link.elements, false, link.external || &link == &links_.back());
        const flatbuffers::uoffset_t start = builder.StartTable();
        for (const auto& [slot, value] : xnnSlots(link, input, weight, output)) {
            builder.AddElement(flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(slot)),
                               value, 0U);
        }
        const flatbuffers::Offset<xnn::Slots> slots(builder.EndTable(start));
        nodes.push_back(xnn::CreateNode(builder, static_cast<std::uint8_t>(link.tag), slots,
                                        link.handle.value_or(65535)));
        input = output;
        inputType = link.datatype;
    }
    builder.Finish(xnn::CreateGraphDirect(builder, &nodes, &values), "XN01");
    return std::string(asText({builder.GetBufferPointer(), builder.GetSize()}));
}

MadeUpCall& MadeUpCall::node(const std::string& op, int handle, const std::vector<std::int64_t>& sizes) {
    if (graph_.values.empty()) {
        graph_.values.add({{}, {"float32", shapeOf({8})}});
    }
    const GraphValueId input(graph_.values.size() - 1);
    const GraphValueId output =
        graph_.values.add({{.producer = graph_.nodes.nextId()}, {"float32", shapeOf(sizes)}});
    graph_.nodes.add({.op = op, .handle = DebugHandle(handle), .inputs = {input}, .outputs = {output}});
    recorded.handles.emplace_back(handle);
    return *this;
}

MadeUpCall& MadeUpCall::event(const std::string& id, const std::string& metadata) {
    events_.emplace_back(EventKey{.delegateId = id}, metadata);
    return *this;
}

MadeUpCall& MadeUpCall::event(int id, const std::string& metadata) {
    events_.emplace_back(EventKey{.delegateId = std::to_string(id), .delegateIdIsInteger = true}, metadata);
    return *this;
}

MadeUpCall& MadeUpCall::namedEvent(const std::string& name) {
    events_.emplace_back(EventKey{.name = name}, "");
    return *this;
}

MadeUpCall& MadeUpCall::xnnEvents(const std::vector<std::string>& types) {
    std::map<std::string, int> counts;
    for (const std::string& type : types) {
        event(fmt::format("{} #{}", type, ++counts[type]));
    }
    return *this;
}

Partition MadeUpCall::partition() const {
    Partition partition{.blob = asBytes(blob), .dynamic = dynamic};
    if (!graph_.nodes.empty() || !recorded.delegateMap.empty()) {
        partition.recorded = &recorded;
        partition.graph = &graph_;
    }
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
        partition.nodes.emplace_back(node);
    }
    return partition;
}

std::vector<InnerEvent> MadeUpCall::events() const {
    std::vector<InnerEvent> events;
    events.reserve(events_.size());
    for (const auto& [key, metadata] : events_) {
        events.push_back({&key, metadata});
    }
    return events;
}

Alignment MadeUpCall::align() const {
    return allBackends().serving(backend_).align(partition(), events());
}

std::string MadeUpCall::contradiction() const {
    return allBackends().serving(backend_).contradiction(partition());
}

std::string MadeUpCall::recognisedAs() const {
    const BackendSet backends = allBackends();
    const Backend* backend = backends.recognising(events());
    return std::string(backend != nullptr ? backend->id() : "none");
}

std::string handlesText(const Alignment& alignment) {
    std::string text;
    for (const InnerLabel& label : alignment.labels) {
        std::string handles;
        for (const DebugHandle handle : label.handles) {
            handles += (handles.empty() ? "" : "|") + std::to_string(handle.value());
        }
        text += (text.empty() ? "" : " ") + (label.inserted    ? "+" + handles
                                             : handles.empty() ? "-"
                                                               : handles);
    }
    return text;
}

}  // namespace etscope::test
