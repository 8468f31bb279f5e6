// What a node of the graph was called with.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/columns.h"

namespace etscope {

enum class ArgumentKind {
    None,
    Tensor,
    Integer,
    Real,
    Boolean,
    Text,
    /// A number that is known only at run time, such as a dynamic size.
    Symbolic,
    Dtype,
    MemoryFormat,
    EmptyList,
    /// A device, a layout, a control-flow body and the like.
    Other,
};

constexpr auto namesOf(ArgumentKind /*unused*/) {
    return std::to_array<std::string_view>({"none", "tensor", "int", "float", "bool", "string", "symbolic",
                                            "dtype", "memory_format", "empty_list", "other"});
}

// clang-format off
#define ETSCOPE_ARGUMENT(COLUMN) \
    COLUMN(int, position, "position", \
           "Its place among the arguments that the call gave, from 0. Those left at their defaults are" \
           " not recorded.") \
    COLUMN(int, item, "item", \
           "Its place in a list, from 0, or -1 if the argument is not a list.", kNoItem) \
    COLUMN(std::string, name, "name", "As in the operator's schema: `stride`.") \
    COLUMN(ArgumentKind, kind, "kind", \
           "What it is. An exponent of 2 is an `int`, and one of 2.0 a `float`.") \
    COLUMN(std::optional<std::int64_t>, integer, "integer_value", "The value of an `int` or a `bool`.") \
    COLUMN(std::optional<double>, real, "real_value", "The value of a `float`. Empty for NaN.") \
    COLUMN(std::string, text, "text_value", \
           "The value of a `string`, or the name of a `symbolic` value, a `dtype` or a " \
           "`memory_format`.")
// clang-format on
/// One argument, or one item of an argument that is a list.
struct Argument {
    static constexpr int kNoItem = -1;

    ETSCOPE_COLUMNS(ETSCOPE_ARGUMENT)

    bool operator==(const Argument&) const = default;
};

/// By position and item. It does not say which tensors were passed, so that many nodes can share one list.
using ArgumentList = std::vector<Argument>;

/// The items of the argument with this name. Empty if the call left it out.
std::span<const Argument> argumentNamed(const ArgumentList& arguments, std::string_view name);

/// One line for each argument that holds no tensor, as Python would write it: `stride=[2, 2]`.
std::vector<std::string> formatScalarArguments(const ArgumentList& arguments);

}  // namespace etscope
