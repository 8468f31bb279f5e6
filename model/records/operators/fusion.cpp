#include "model/records/operators/fusion.h"

#include <algorithm>
#include <string>

#include "model/records/operators/aten_ops.h"
#include "model/records/operators/operator_family.h"

namespace etscope {
namespace {

bool isOfFamily(std::string_view op, std::initializer_list<std::string_view> families) {
    return std::ranges::count(families, operatorFamily(op)) > 0;
}

}  // namespace

bool isBatchNormOp(std::string_view op) {
    return isOfFamily(op, {"nativebatchnormlegitnotraining", "batchnorm"});
}

bool isPaddingOp(std::string_view op) {
    return isOfFamily(op, {"constantpadnd"});
}

bool isFusableOp(std::string_view op) {
    return isBatchNormOp(op) || isOfFamily(op, {"relu", "relu6", "hardtanh", "clamp"});
}

bool canAbsorb(std::string_view host, std::string_view fusable) {
    if (isPaddingOp(fusable)) {
        return isOfFamily(host, {"convolution"});
    }
    return isOfFamily(host, {"convolution", "linear"}) ||
           (!isBatchNormOp(fusable) &&
            (isFusableOp(host) || isOfFamily(host, {"add", "sub", "mul", "div", "maxpool2d", "avgpool2d"})));
}

bool passesValuesOn(std::string_view op) {
    return op.starts_with("quantized_decomposed.quantize_") ||
           op.starts_with("quantized_decomposed.dequantize_") ||
           isOfFamily(op, {"clone", "clonedimorder", "dropout", "aliascopy", "detachcopy", "getitem"});
}

bool needsNoWork(std::string_view op) {
    return passesValuesOn(op) || isViewOp(op.substr(0, op.find("_copy."))) ||
           op.starts_with("quantized_decomposed.choose_qparams");
}

bool mayRunFusableOp(std::string_view backendOp) {
    return !isOfFamily(backendOp, {"convert", "copy", "reshape", "transpose", "slice"});
}

}  // namespace etscope
