#pragma once

#include <vector>

#include "model/store/profile.h"
#include "model/store/tables/program_graph_rows.h"

namespace etscope {

/// A method's data flow as the program alone gives it.
struct ProgramGraph {
    std::vector<ProgramNodeRow> nodes;
    /// In the order of their consumers.
    std::vector<ProgramEdgeRow> edges;
};

ProgramGraph readProgramGraph(const Profile& profile, MethodId method);

}  // namespace etscope
