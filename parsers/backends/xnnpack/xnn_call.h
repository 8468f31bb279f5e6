#pragma once

#include <cstddef>
#include <vector>

#include "model/records/backend.h"
#include "parsers/backends/xnnpack/xnn_step.h"

namespace etscope {

struct XnnEvent {
    /// Among all of the call's events.
    std::size_t position = 0;
    XnnOp op = XnnOp::Unknown;
    bool quantised = false;
};

enum class XnnStepSource { Blob, Record };

/// Lines up one call's events with its steps. Judges the fit, and completes the events' labels in `result`.
void alignXnnCall(std::vector<XnnEvent> events, std::vector<XnnStep> steps, XnnStepSource source,
                  Alignment& result);

}  // namespace etscope
