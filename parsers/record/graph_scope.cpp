#include "parsers/record/graph_scope.h"

#include <array>

#include "model/base/error.h"

namespace etscope {
namespace {

constexpr std::size_t kUsualGraphRank = 4;
constexpr std::size_t kMaxGraphRank = 64;

/// A symbolic stride counts with its value in the example that was exported. 0 when unknown.
std::int64_t exampleStride(json::Value stride, int levelsLeft = 3) {
    std::int64_t number = 0;
    json::forMembers(stride, [&](std::string_view key, json::Value member) {
        if (key == "as_int") {
            number = json::integer(member).value_or(0);
        } else if ((key == "as_expr" || key == "hint") && levelsLeft > 1) {
            number = exampleStride(member, levelsLeft - 1);
        }
    });
    return number;
}

DimOrder readDimOrder(json::Value strides) {
    std::array<std::int64_t, kMaxGraphRank> numbers;
    std::size_t rank = 0;
    json::forItems(strides, [&](json::Value stride) {
        if (rank < numbers.size()) {
            numbers.at(rank++) = exampleStride(stride);
        }
    });
    return dimOrderOf(std::span(numbers).first(rank));
}

}  // namespace

std::string_view recordedDtype(std::int64_t number) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64", "complex32",
         "complex64", "complex128", "bool", "bfloat16", "uint16", "float8_e5m2", "float8_e4m3fn"});
    return static_cast<std::uint64_t>(number) < kNames.size() ? kNames.at(number) : "";
}

GraphValueId GraphScope::valueNamed(std::string_view name) {
    return values_.findOrMake(name, [&] {
        budget_.spend(3, sizeof(GraphValue));
        return graph_.values.add({});
    });
}

std::optional<GraphValueId> GraphScope::readReference(json::Value reference) {
    std::optional<GraphValueId> tensor;
    const auto add = [&](json::Value name) {
        budget_.spend(2, sizeof(GraphValueId));
        lastName_ = json::string(name);
        tensor = valueNamed(lastName_);
    };
    const auto addNamed = [&](std::string_view key, json::Value member) {
        if (key == "name") {
            add(member);
        }
    };
    json::forMembers(reference, [&](std::string_view key, json::Value member) {
        // An optional tensor is a union of its own, which early releases filled with the bare name.
        if (key != "as_tensor") {
            addNamed(key, member);
        } else if (json::is(member, json::Type::string)) {
            add(member);
        } else {
            json::forMembers(member, addNamed);
        }
    });
    return tensor;
}

void GraphScope::readArguments(json::Value arguments, std::vector<GraphValueId>& tensors) {
    const auto add = [&](json::Value reference) {
        if (const std::optional<GraphValueId> tensor = readReference(reference)) {
            tensors.push_back(*tensor);
        }
    };
    json::forItems(arguments, [&](json::Value argument) {
        json::forMembers(argument, [&](std::string_view kind, json::Value content) {
            if (kind == "as_tensor") {
                add(content);
            } else if (kind == "as_tensors" || kind == "as_optional_tensors") {
                json::forItems(content, add);
            }
        });
    });
}

void GraphScope::readTypes(json::Value tensorValues) {
    // Most tensors repeat an earlier one's type, and stepping over its text is cheaper than reading it.
    TextMap<GraphValueId> firstOfType;
    json::forMembers(tensorValues, [&](std::string_view name, json::Value member) {
        const GraphValueId id = valueNamed(name);
        simdjson::ondemand::object meta = member.get_object();
        const GraphValueId first = firstOfType.findOrMake(meta.raw_json(), [&] { return id; });
        const GraphValue& earlier = graph_.values[first];
        if (first != id && isStatic(earlier.type.shape) && graph_.values[id].type.shape.empty()) {
            budget_.spend(earlier.type.shape.size(), 2 * sizeof(Extent));
            graph_.values[id].type = earlier.type;
            graph_.values[id].dimOrder = earlier.dimOrder;
        } else {
            meta.reset().value();
            readType(id, meta, true);
        }
    });
}

void GraphScope::readType(GraphValueId id, simdjson::ondemand::object& meta, bool mayBeWrapped) {
    json::forMembers(meta, [&](std::string_view key, json::Value member) {
        if (key == "dtype") {
            graph_.values[id].type.dtype = recordedDtype(json::integer(member).value_or(0));
        } else if (key == "sizes") {
            graph_.values[id].type.shape.reserve(kUsualGraphRank);
            json::forItems(member, [&](json::Value size) { readExtent(id, size); });
        } else if (key == "strides") {
            graph_.values[id].dimOrder = readDimOrder(member);
        } else if (key == "meta" && mayBeWrapped) {
            simdjson::ondemand::object inner = member.get_object();
            readType(id, inner, false);
        }
    });
}

void GraphScope::readExtent(GraphValueId id, json::Value size) {
    Shape& shape = graph_.values[id].type.shape;
    if (shape.size() == kMaxGraphRank) {
        throw FormatError("a tensor is over the limit of 64 dimensions; export it again");
    }
    budget_.spend(2, sizeof(Extent));
    shape.push_back({0, Extent::Kind::Unknown});
    json::forMembers(size, [&](std::string_view kind, json::Value content) {
        if (kind == "as_int") {
            const std::int64_t number = json::integer(content).value_or(-1);
            shape.back() = number >= 0 ? Extent{number} : shape.back();
        } else if (kind == "as_expr") {
            json::forMembers(content, [&](std::string_view key, json::Value member) {
                if (key == "expr_str") {
                    budget_.spend(2, sizeof(SymbolicExtent));
                    symbolic_.push_back({id, shape.size() - 1, json::string(member)});
                }
            });
        }
    });
}

void GraphScope::readInputSpec(std::string_view kind, json::Value spec) {
    const ValueRole role = kind == "parameter"         ? ValueRole::Parameter
                           : kind == "buffer"          ? ValueRole::Buffer
                           : kind == "tensor_constant" ? ValueRole::Constant
                                                       : ValueRole::Input;
    if (role == ValueRole::Input && kind != "user_input") {
        return;
    }
    std::optional<GraphValueId> id;
    std::string_view name;
    json::forMembers(spec, [&](std::string_view key, json::Value member) {
        if (key == "arg") {
            id = readReference(member);
        } else if (key.ends_with("_name")) {
            name = json::string(member);
        }
    });
    if (id) {
        graph_.values[*id].role = role;
        graph_.values[*id].weightName = budget_.copy(name);
    }
}

void GraphScope::readSignature(json::Value signature) {
    const auto readSpec = [&](std::string_view kind, json::Value spec) { readInputSpec(kind, spec); };
    json::forMembers(signature, [&](std::string_view key, json::Value specs) {
        if (key == "input_specs") {
            json::forItems(specs, [&](json::Value spec) { json::forMembers(spec, readSpec); });
        }
    });
}

}  // namespace etscope
