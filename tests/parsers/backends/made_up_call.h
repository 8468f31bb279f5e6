// Builds the events, the blob and the record's side of one delegate call.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "model/records/backend.h"

namespace etscope::test {

Shape shapeOf(const std::vector<std::int64_t>& sizes);

/// The numbers of XNNPACK's node kinds.
enum class XnnTag : std::uint8_t {
    Add = 1,
    FullyConnected = 2,
    Softmax = 3,
    Sigmoid = 4,
    Transpose = 5,
    Clamp = 6,
    Conv = 7,
    Pad = 10,
    DepthwiseConv = 13,
    Multiply = 15,
    Convert = 18,
    Reshape = 20,
    Hardswish = 24,
    Slice = 35,
    Gelu = 42,
};

/// Writes an XNNPACK blob in which each node reads the result of the one before.
class XnnChain {
public:
    struct Link {
        XnnTag tag;
        std::optional<int> handle;
        /// Of its result: 1 is float32, 3 qint8, 9 dynamically quantised.
        std::int16_t datatype = 1;
        std::uint32_t elements = 8;
        /// A convolution's filter height and width.
        std::uint32_t window = 3;
        /// The call returns its result too.
        bool external = false;
    };

    XnnChain() = default;
    XnnChain(std::initializer_list<Link> links) : links_(links) {}

    void add(const Link& link) { links_.push_back(link); }
    std::string blob() const;

private:
    std::vector<Link> links_;
};

class MadeUpCall {
public:
    explicit MadeUpCall(std::string backend) : backend_(std::move(backend)) {}

    std::string blob;
    bool dynamic = false;
    RecordedInstruction recorded;

    /// Adds a node of the call that reads the result of the one before.
    MadeUpCall& node(const std::string& op, int handle, const std::vector<std::int64_t>& sizes = {8});
    MadeUpCall& event(const std::string& id, const std::string& metadata = {});
    MadeUpCall& event(int id, const std::string& metadata = {});
    MadeUpCall& namedEvent(const std::string& name);
    /// Adds XNNPACK events of these types, numbered as the runtime does.
    MadeUpCall& xnnEvents(const std::vector<std::string>& types);

    Alignment align() const;
    std::string contradiction() const;
    /// The id of the backend that the events' form points to, or `none`.
    std::string recognisedAs() const;

private:
    Partition partition() const;
    std::vector<InnerEvent> events() const;

    std::string backend_;
    Graph graph_;
    std::vector<std::pair<EventKey, std::string>> events_;
};

/// Each event's handles, joined by `|`, or `-`; `+` marks one that the backend inserted.
std::string handlesText(const Alignment& alignment);

}  // namespace etscope::test
