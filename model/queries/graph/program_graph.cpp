#include "model/queries/graph/program_graph.h"

#include "model/store/rows.h"

namespace etscope {

ProgramGraph readProgramGraph(const Profile& profile, MethodId method) {
    return {
        .nodes =
            selectRows<ProgramNodeRow>(profile.database(), "WHERE method_id = ? ORDER BY node_id", method),
        .edges = selectRows<ProgramEdgeRow>(profile.database(),
                                            "WHERE method_id = ? ORDER BY consumer_id, rowid", method),
    };
}

}  // namespace etscope
