// Which vertices have no box of their own. One is only ever drawn with a neighbour that runs in the same
// place, so folding hides no partition border and moves no time to another backend.
#pragma once

#include <optional>

#include "model/display/graph/flow/charges.h"

namespace etscope {

enum class FoldKind {
    None,
    /// A norm, a clamp or padding that a delegate does within another operator. Backends do not say so; it is
    /// inferred where that operator can absorb it, and no row of the run is its own.
    Fused,
    /// A weight, a quantise or dequantise node, or a view that lowering removed. Shown when asked for.
    Helper,
};

struct Fold {
    FoldKind kind = FoldKind::None;
    /// The vertex that it is drawn with, which is not folded.
    std::optional<VertexId> host;

    bool operator==(const Fold&) const = default;
};

IdVector<VertexId, Fold> foldsOf(const Flow& flow, const Charges& charges);

}  // namespace etscope
