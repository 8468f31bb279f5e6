#include "parsers/backends/xnnpack/xnn_step.h"

#include "parsers/backends/common/fit.h"

namespace etscope {

XnnStep xnnStepOf(XnnOp op) {
    XnnStep step{.op = op, .runsAs = {op}, .skipCost = kSkipUnexplained};
    if (isUnary(op) || isBinary(op)) {
        step.runsAs.add({isUnary(op) ? XnnOp::AnyUnary : XnnOp::AnyBinary});
    }
    if (kXnnGlue.contains(op) || op == XnnOp::Clamp || op == XnnOp::Pad || op == XnnOp::Unknown) {
        step.skipCost = kSkipPlausible;
    }
    switch (op) {
        case XnnOp::Concatenate:
            step.runsAs.add({XnnOp::Copy});
            break;
        case XnnOp::Convert:
            step.mayRunAs = {XnnOp::Copy, XnnOp::Pack};
            break;
        case XnnOp::Reshape:
        case XnnOp::Slice:
        case XnnOp::Transpose:
            step.mayRunAs = {XnnOp::Copy};
            break;
        case XnnOp::AveragePool:
        case XnnOp::MaxPool:
            // Over the whole image, or over a single pixel.
            step.mayRunAs = {op == XnnOp::AveragePool ? XnnOp::Mean : op, XnnOp::Clamp};
            break;
        case XnnOp::BatchMatMul:
            step.mayRunAs = {XnnOp::FullyConnected};
            break;
        default:
            break;
    }
    return step;
}

}  // namespace etscope
