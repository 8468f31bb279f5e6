// The ids of the store's rows. Each counts from 0.
#pragma once

#include <string_view>

#include "model/base/id.h"

namespace etscope {

using FileId = Id<struct FileTag>;
using MethodId = Id<struct MethodTag>;
using ModuleId = Id<struct ModuleTag>;
using SiteId = Id<struct SiteTag>;
using StackId = Id<struct StackTag>;
using GraphId = Id<struct GraphTag>;
using TypeId = Id<struct TypeTag>;
using SignatureId = Id<struct SignatureTag>;
using ArenaId = Id<struct ArenaTag>;
using LoggedTensorId = Id<struct LoggedTensorTag>;
using WeightId = Id<struct WeightTag>;

// A column of one of these ids is a foreign key.
constexpr std::string_view tableOf(FileId /*unused*/) {
    return "et_file";
}
constexpr std::string_view tableOf(MethodId /*unused*/) {
    return "et_method";
}
constexpr std::string_view tableOf(ModuleId /*unused*/) {
    return "et_module";
}
constexpr std::string_view tableOf(StackId /*unused*/) {
    return "et_stack";
}
constexpr std::string_view tableOf(GraphId /*unused*/) {
    return "et_graph";
}
constexpr std::string_view tableOf(TypeId /*unused*/) {
    return "et_type";
}
constexpr std::string_view tableOf(ArenaId /*unused*/) {
    return "et_arena";
}
constexpr std::string_view tableOf(WeightId /*unused*/) {
    return "et_weight";
}
constexpr std::string_view tableOf(OperatorId /*unused*/) {
    return "et_operator";
}
constexpr std::string_view tableOf(BlockId /*unused*/) {
    return "et_block";
}

}  // namespace etscope
