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

/// People keep their own files in a checkout named `executorch`, so that name alone says nothing.
bool isMachinery(const StackFrame& frame) {
    return frame.file.starts_with('<') ||
           liesInFolder(frame.file,
                        {"-packages/torch/", "-packages/torchao/", "-packages/executorch/", "/torch/nn/",
                         "/torch/_", "/torch/fx/", "/torch/export/", "/torch/utils/", "/executorch/exir/",
                         "/executorch/backends/", "/executorch/extension/"});
}

bool isExampleModel(const StackFrame& frame) {
    return liesInFolder(frame.file, {"/executorch/examples/"});
}

}  // namespace

bool isUsersOwn(const StackFrame& frame) {
    return !isMachinery(frame) && !liesInFolder(frame.file, {"/site-packages/", "/dist-packages/"});
}

const StackFrame* sourceFrame(const StackTrace& trace) {
    auto found = std::find_if_not(trace.rbegin(), trace.rend(), isMachinery);
    if (found == trace.rend()) {
        found = std::find_if(trace.rbegin(), trace.rend(), isExampleModel);
    }
    return found == trace.rend() ? nullptr : &*found;
}

}  // namespace etscope
