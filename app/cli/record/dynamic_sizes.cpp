#include "app/cli/record/dynamic_sizes.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"

namespace etscope {
namespace {

/// The shapes of the method's input tensors in the record, in order. Empty when it lacks the method.
std::vector<Shape> recordedInputShapes(const ProgramMethod& method, const ExportRecord* record) {
    std::vector<Shape> shapes;
    for (std::size_t i = 0; record != nullptr && i < record->methods.size(); ++i) {
        // A record calls a lone method `forward`, whatever its name.
        if (record->methods[i].name == method.name || record->methods.size() == 1) {
            for (const GraphValue& value : record->methods[i].graph.values) {
                if (value.role == ValueRole::Input) {
                    shapes.push_back(value.type.shape);
                }
            }
        }
    }
    return shapes;
}

/// A program marks all of a tensor as dynamic. A dimension is fixed if it is so in each input of the record
/// that can be this one.
bool mayVary(const Shape& bounds, std::size_t dimension, const std::vector<Shape>& recorded) {
    bool found = false;
    bool varies = false;
    for (const Shape& shape : recorded) {
        if (!isStatic(shape) && std::ranges::equal(bounds, shape, [](Extent bound, Extent extent) {
                return extent.kind == Extent::Kind::Unknown || extent.size == bound.size;
            })) {
            found = true;
            varies = varies || shape[dimension].kind != Extent::Kind::Exact;
        }
    }
    return bounds[dimension].kind != Extent::Kind::Exact && (varies || !found);
}

}  // namespace

std::vector<InputDimension> variedDimensions(const ProgramMethod& method, const ExportRecord* record,
                                             const std::vector<InputDimension>& chosen) {
    const std::vector<Shape> recorded = recordedInputShapes(method, record);
    std::vector<InputDimension> varied;
    std::set<std::int64_t> bounds;
    std::vector<std::string> names;
    for (std::size_t input = 0; input < method.inputs.size(); ++input) {
        const std::optional<ProgramTensorId> tensor = method.inputs[input].tensor;
        const Shape shape = tensor ? method.tensors[*tensor].type.shape : Shape();
        for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
            if (mayVary(shape, dimension, recorded) &&
                (chosen.empty() || std::ranges::count(chosen, InputDimension{input, dimension}) > 0)) {
                varied.push_back({input, dimension});
                bounds.insert(shape[dimension].size);
                names.push_back(fmt::format("{}:{} (up to {})", input, dimension, shape[dimension].size));
            }
        }
    }
    if (chosen.empty() && bounds.size() > 1) {
        throw Error(
            fmt::format("{} has dynamic dimensions with different upper bounds; say which ones --sizes "
                        "should set, with --vary INPUT:DIMENSION, from {}",
                        method.name, fmt::join(names, ", ")));
    }
    return varied;
}

}  // namespace etscope
