// Between boxes and the shared selection and filter, both ways.
#pragma once

#include <vector>

#include "model/display/graph/boxes/box_tree.h"

namespace etscope {

/// What choosing each box selects.
void addSubjects(IdVector<BoxId, Box>& boxes, const Catalog& catalog, const MethodFlow& method,
                 const BoxTree& tree);

/// The calls of a module, or else single vertices. Each starts and ends with a vertex that is drawn.
std::vector<VertexSpan> spansOf(const Subject& subject, const Catalog& catalog, const MethodFlow& method,
                                const DrawnFlow& drawn);

/// The drawn vertices that pass the filter's words, module and backend, or that stand for one that does.
/// Ascending.
std::vector<VertexId> verticesPassing(const Filter& filter, const Profile& profile, const MethodFlow& method,
                                      const DrawnFlow& drawn, const Progress& progress);

}  // namespace etscope
