// What an XNNPACK partition is expected to run, from its blob or else from the record.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/records/backend.h"
#include "parsers/backends/common/partition_index.h"
#include "parsers/backends/xnnpack/xnn_blob.h"
#include "parsers/backends/xnnpack/xnn_op.h"

namespace etscope {

struct XnnStep {
    /// Unknown for a step that may be one of several kinds.
    XnnOp op = XnnOp::Unknown;
    /// The kinds of event that it is known to run as, and those that some versions rewrite it to.
    XnnOpSet runsAs;
    XnnOpSet mayRunAs;
    int skipCost = 0;
    /// Whether its weights are quantised, which its event's name tells too. Absent without weights.
    std::optional<bool> quantisedWeights;
    /// The earlier step that the library folds into this one, when that step has no event of its own.
    std::optional<std::size_t> absorbs;
    /// The handles, shapes and origin that its event gets.
    InnerLabel label;
};

/// A step of one kind, with the events that the kind alone implies.
XnnStep xnnStepOf(XnnOp op);

std::vector<XnnStep> xnnStepsOfBlob(const XnnBlob& blob, const Partition& partition,
                                    const PartitionIndex& index);

/// Coarser: the backend's passes add, drop and fuse nodes after the record is written.
std::vector<XnnStep> xnnStepsOfRecord(const PartitionIndex& index);

}  // namespace etscope
