#include "parsers/record/graph_scope.h"

#include <array>

#include "model/base/error.h"

namespace etscope {
namespace {

constexpr std::size_t kUsualGraphRank = 4;
constexpr std::size_t kMaxGraphRank = 64;

/// A record numbers types differently from the runtime.
std::string_view recordedDtype(std::int64_t number) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64", "complex32",
         "complex64", "complex128", "bool", "bfloat16", "uint16", "float8_e5m2", "float8_e4m3fn"});
    return static_cast<std::uint64_t>(number) < kNames.size() ? kNames.at(number) : "";
}

}  // namespace

GraphValueId GraphScope::valueNamed(std::string_view name) {
    return values_.findOrMake(name, [&] {
        budget_.spend(3, sizeof(GraphValue));
        return graph_.values.add({});
    });
}

void GraphScope::readReference(json::Value reference, std::vector<GraphValueId>& tensors) {
    const auto add = [&](json::Value name) {
        budget_.spend(2, sizeof(GraphValueId));
        lastName_ = json::string(name);
        tensors.push_back(valueNamed(lastName_));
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
}

void GraphScope::readTensors(std::string_view kind, json::Value content, std::vector<GraphValueId>& tensors) {
    if (kind == "as_tensor") {
        readReference(content, tensors);
    } else if (kind == "as_tensors" || kind == "as_optional_tensors") {
        json::forItems(content, [&](json::Value item) { readReference(item, tensors); });
    }
}

void GraphScope::readArguments(json::Value arguments, std::vector<GraphValueId>& tensors) {
    json::forItems(arguments, [&](json::Value argument) {
        json::forMembers(argument, [&](std::string_view kind, json::Value content) {
            readTensors(kind, content, tensors);
        });
    });
}

void GraphScope::readTypes(json::Value tensorValues) {
    json::forMembers(tensorValues, [&](std::string_view name, json::Value meta) {
        readType(valueNamed(name), meta, true);
    });
}

void GraphScope::readType(GraphValueId id, json::Value meta, bool mayBeWrapped) {
    json::forMembers(meta, [&](std::string_view key, json::Value member) {
        if (key == "dtype") {
            graph_.values[id].type.dtype = recordedDtype(json::integer(member).value_or(0));
        } else if (key == "sizes") {
            graph_.values[id].type.shape.reserve(kUsualGraphRank);
            json::forItems(member, [&](json::Value size) { readExtent(id, size); });
        } else if (key == "meta" && mayBeWrapped) {
            readType(id, member, false);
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

void GraphScope::readSignature(json::Value signature) {
    std::vector<GraphValueId> weights;
    const auto readSpec = [&](std::string_view kind, json::Value spec) {
        if (kind == "parameter" || kind == "buffer" || kind == "tensor_constant") {
            json::forMembers(spec, [&](std::string_view key, json::Value member) {
                if (key == "arg") {
                    readReference(member, weights);
                }
            });
        }
    };
    json::forMembers(signature, [&](std::string_view key, json::Value specs) {
        if (key == "input_specs") {
            json::forItems(specs, [&](json::Value spec) { json::forMembers(spec, readSpec); });
        }
    });
    for (const GraphValueId id : weights) {
        graph_.values[id].weight = true;
    }
}

}  // namespace etscope
