#include "model/records/stack_frame.h"

#include <algorithm>
#include <string_view>

namespace etscope {
namespace {

bool liesInFolder(std::string path, std::initializer_list<std::string_view> folders) {
    std::ranges::replace(path, '\\', '/');
    return std::ranges::any_of(folders,
                               [&](std::string_view folder) { return path.find(folder) != path.npos; });
}

bool isMachinery(const StackFrame& frame) {
    return frame.file.starts_with('<') ||
           liesInFolder(frame.file, {"-packages/torch/", "-packages/torchao/", "/torch/nn/", "/torch/_",
                                     "/torch/fx/", "/torch/export/", "/torch/utils/", "/executorch/exir/"});
}

}  // namespace

bool isUsersOwn(const StackFrame& frame) {
    return !isMachinery(frame) && !liesInFolder(frame.file, {"/site-packages/", "/dist-packages/"});
}

const StackFrame* sourceFrame(const StackTrace& trace) {
    auto found = std::find_if(trace.rbegin(), trace.rend(), isUsersOwn);
    if (found == trace.rend()) {
        found = std::find_if_not(trace.rbegin(), trace.rend(), isMachinery);
    }
    return found == trace.rend() ? nullptr : &*found;
}

}  // namespace etscope
