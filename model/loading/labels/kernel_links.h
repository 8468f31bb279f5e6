// Which node of the graph does a CPU kernel run? Its debug handle does not say: the nodes of a decomposed
// operator share one, and kernels that lowering made have none. So the nodes are told apart by operator, then
// by the program's shapes, then by the kernels that feed them, and last by order. Order alone is weak, since
// partitioning sorts independent nodes afresh.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "model/loading/matching/exported_method.h"

namespace etscope {

/// The nodes that a kernel may run, in graph order: one where it can be told, none where nothing fits.
struct KernelLink {
    std::vector<NodeId> nodes;

    std::optional<NodeId> node() const { return nodes.size() == 1 ? std::optional(nodes[0]) : std::nullopt; }
};

using KernelLinks = std::map<InstructionId, KernelLink>;
/// A name is empty where no file gives it.
using KernelNames = std::map<InstructionId, std::string_view>;

/// The kernels that the program lists, or else the record.
KernelNames listedKernels(const ExportedMethod& method);

/// Has an entry for each of `kernels`.
KernelLinks linkKernels(const ExportedMethod& method, const KernelNames& kernels);

}  // namespace etscope
