// No file says why a backend left a node on the CPU, but most of a partitioner's rules read only what the
// record holds. Each backend's are written out again in a folder here, and tests/peer/reasons.py holds them
// against the real ones. A rule objects only where the partitioner surely would; in doubt it keeps silent.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/records/partitioners/offered_node.h"
#include "model/records/partitioners/reason.h"

namespace etscope {

struct Objection {
    Reason reason = Reason::Unknown;
    /// Stable, and listed in docs/fallbacks.md: `pow-exponent`.
    std::string_view rule;
    /// A sentence with the actual value.
    std::string detail;
};

/// Empty when a rule has nothing against the node.
using RuleResult = std::optional<Objection>;
using NodeRule = RuleResult (*)(const OfferedNode&);

/// What a rule needs beyond the node: above all, what the files betray of the partitioner's options.
struct PartitionerContext {
    /// Whether it took a node of that type.
    bool tookBfloat16 = false;
    /// No input of the method has a dynamic size.
    bool inputsAreFixed = false;
    /// Those of its calls, as `key=value; key=value`.
    std::string compileSpecs;
};

class Partitioner {
public:
    virtual ~Partitioner() = default;

    /// The first objection, in the order in which the real one checks.
    virtual RuleResult judge(const OfferedNode& node, const PartitionerContext& context) const = 0;
    /// For a kernel whose node is not known. `stem` is its kernelStem().
    virtual RuleResult judgeName(std::string_view stem) const = 0;
    /// The release that the rules were taken from: `ExecuTorch 1.6`.
    virtual std::string_view release() const = 0;
};

/// Null for a backend whose rules are not known.
const Partitioner* partitionerOf(std::string_view backendId);

}  // namespace etscope
