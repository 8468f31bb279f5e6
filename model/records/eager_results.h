// What PyTorch computed for a method, with a run of the program on the same inputs that logged its tensors.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "model/records/dump.h"
#include "model/records/graph/graph.h"
#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// Each tensor owns its data, and can be decoded unless it has no type.
struct EagerResults {
    /// The graph whose nodes are named.
    GraphStage stage = GraphStage::Edge;
    /// By the node's name, and the position among its tensor results.
    std::map<std::pair<std::string, std::size_t>, RawTensor> ofNodes;
    /// The tensors that the model returned before it was lowered.
    std::vector<RawTensor> outputs;
};

struct EagerMethod {
    std::string name;
    EagerResults results;
    /// Its first run is the one to compare.
    Dump dump;
    Bytes debugBuffer;
    std::shared_ptr<const void> bufferOwner;
};

}  // namespace etscope
