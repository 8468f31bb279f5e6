// Which value of the record's graph is a logged tensor? A kernel's results are its node's. A delegate call's
// are the values that leave its nodes, told apart by type and shape.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/queries/contents/logged_tensors.h"
#include "model/records/graph/quantization.h"
#include "model/store/profile.h"

namespace etscope {

using RunTensors = std::vector<const LoggedTensor*>;

struct TracedTensor {
    const LoggedTensor* logged = nullptr;
    /// The value whose numbers it holds, before it was quantised, copied or reshaped.
    std::optional<GraphValueId> origin;
    /// For integers that stand for real numbers.
    std::optional<IntegerScale> scale;
    /// It may be such integers, and the record does not give one scale for them.
    bool lacksScale = false;
    /// The values that it may be. It has an origin only if there is one.
    std::vector<GraphValueId> candidates;
};

/// The types that quantised tensors have.
inline bool isNarrowInteger(std::string_view dtype) {
    return dtype.ends_with("int8") || dtype.ends_with("int16");
}

/// For the runs of one method.
class TensorOrigins {
public:
    TensorOrigins(const Profile& profile, MethodId method, const Progress& progress);

    const Graph& graph() const { return graph_; }
    /// The path of the node's module.
    const std::string& moduleOf(NodeId node) const;
    /// `results` are a run's tensors, but for those that are no instruction's or method's output.
    std::vector<TracedTensor> trace(const RunTensors& results) const;
    TracedTensor traceAs(const LoggedTensor& tensor, std::optional<GraphValueId> value) const;

    /// Whether the node's result has its first input's numbers, in the same order.
    bool onlyConverts(const Node& node) const;
    GraphValueId originOf(GraphValueId value) const;

private:
    /// `position` is among the results of its instruction.
    std::vector<GraphValueId> candidatesOf(const LoggedTensor& tensor, std::size_t position) const;

    const Profile& profile_;
    MethodId method_;
    const Graph& graph_;
    std::map<GraphValueId, Quantization> quantizations_;
    std::map<InstructionId, std::vector<GraphValueId>> callResults_;
};

}  // namespace etscope
