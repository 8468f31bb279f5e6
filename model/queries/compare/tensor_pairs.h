// Which tensors of two builds hold the same result? Those of the same node: the one of the same operator
// and place within the same module. Where the builds have different nodes, each module's last result is
// paired, and where a tensor's node is not known, it goes by its operator's module and its shape.
#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "model/queries/compare/tensor_origins.h"

namespace etscope {

struct TensorPair {
    TracedTensor base;
    TracedTensor changed;
    /// Why the two are only taken to be the same result. Empty when they are of the same node.
    std::string_view doubt;
};

/// Why a logged tensor is in no pair.
enum class Unpaired { CallInput, InsideDelegate, RoleUnknown, Unreadable, Repeat, NoScale, NoCounterpart };
using UnpairedCounts = std::map<Unpaired, std::int64_t>;

struct RunPairs {
    /// In the order in which the new build logged them.
    std::vector<TensorPair> pairs;
    UnpairedCounts base;
    UnpairedCounts changed;
};

/// For the runs of one method in each build. Both must outlive it.
class TensorPairer {
public:
    TensorPairer(const TensorOrigins& base, const TensorOrigins& changed);

    RunPairs pair(const RunTensors& base, const RunTensors& changed) const;

    /// Module, operator, place among how many such nodes, which result, and shape.
    using NodeKey = std::tuple<std::string, std::string, int, int, std::size_t, std::string>;
    struct ValueName {
        /// Absent for a result that the other build cannot have.
        std::optional<NodeKey> node;
        /// Set for a module's last result.
        std::string resultOf;
        /// It is a batch norm's, and named after the layer into which the other build folded that.
        bool isFoldedNorm = false;
    };

private:
    std::array<const TensorOrigins*, 2> origins_;
    std::array<std::map<GraphValueId, ValueName>, 2> names_;
};

}  // namespace etscope
