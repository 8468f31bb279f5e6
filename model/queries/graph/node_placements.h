// Where each node of a method's graph runs. A record says only which debug handles each instruction has, and
// the nodes of a decomposed operator share one. So the nodes that kernels run are taken out first. A delegate
// call lists a handle once for each node that it was given, and the others are dealt to the calls that lie
// between their producers and their consumers, as far as those counts reach. What is left was removed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/base/progress.h"
#include "model/store/profile.h"

namespace etscope {

enum class NodePlace { Unknown, Cpu, Delegate, Removed };

struct NodePlacement {
    NodePlace place = NodePlace::Unknown;
    /// Its kernel or its delegate call. Absent where it may be any of several.
    std::optional<InstructionId> instruction;
    /// A delegate's id, within the catalog.
    std::string_view backend;
    /// The files allow another answer too.
    bool inferred = false;
};

using NodePlacements = IdVector<NodeId, NodePlacement>;

/// One for each node of graphNodes(). Kept in Profile::cache().
const NodePlacements& nodePlacements(const Profile& profile, MethodId method, const Progress& progress);

/// The backend's id, `CPU` or `removed`. Absent when it is not known.
std::optional<std::string_view> placementName(const NodePlacement& placement);

/// For people: `XNNPACK`, `Removed by lowering`.
std::string placeTitle(NodePlace place, std::string_view backend);

/// Whether it passes a filter on backends, in which an empty id stands for the CPU.
bool runsOn(const NodePlacement& placement, const std::optional<std::string>& backend);

}  // namespace etscope
