#include "parsers/backends/vulkan/dispatch.h"

#include <map>

#include "parsers/backends/common/labels.h"
#include "parsers/record/json.h"

namespace etscope {
namespace {

std::string dtypeOfVulkan(std::string_view name) {
    static const std::map<std::string_view, std::string_view> dtypes{
        {"Bool", "bool"},     {"Byte", "uint8"},   {"Char", "int8"}, {"Double", "float64"},
        {"Float", "float32"}, {"Half", "float16"}, {"Int", "int32"}, {"Long", "int64"},
        {"QInt8", "qint8"},   {"QUInt8", "quint8"}};
    const auto found = dtypes.find(name);
    return std::string(found == dtypes.end() ? "" : found->second);
}

/// The result comes last. When it is a list of tensors, the id does not give their shapes.
void readDispatchArguments(json::Value arguments, Dispatch& dispatch) {
    bool endsInTensor = false;
    json::forItems(arguments, [&](json::Value argument) {
        TensorType tensor;
        endsInTensor = false;
        json::forMembers(argument, [&](std::string_view key, json::Value value) {
            if (key == "type") {
                endsInTensor = json::string(value).starts_with("TENSOR");
            } else if (key == "dtype") {
                tensor.dtype = dtypeOfVulkan(json::string(value));
            } else if (key == "sizes") {
                json::forItems(value, [&](json::Value size) {
                    tensor.shape.push_back({json::integer(size).value_or(0)});
                });
            }
        });
        if (endsInTensor) {
            dispatch.inputs.push_back(std::move(tensor));
        }
    });
    if (endsInTensor) {
        dispatch.outputs.push_back(std::move(dispatch.inputs.back()));
        dispatch.inputs.pop_back();
    }
}

void readDispatchOperator(json::Value op, Dispatch& dispatch) {
    json::forMembers(op, [&](std::string_view key, json::Value value) {
        if (key == "name") {
            dispatch.op = json::string(value);
        } else if (key == "args") {
            readDispatchArguments(value, dispatch);
        }
    });
}

/// The runtime writes the text by hand, so it may not be JSON. Then only the shader's name is taken from it.
Dispatch readJsonDispatch(std::string_view id) {
    try {
        Dispatch dispatch;
        json::Document document{std::string(id)};
        if (const std::optional<json::Value> root = document.root()) {
            json::forMembers(*root, [&](std::string_view key, json::Value value) {
                if (key == "operator") {
                    readDispatchOperator(value, dispatch);
                } else if (key == "kernel_name") {
                    dispatch.shader = json::string(value);
                } else if (key == "operator_id") {
                    dispatch.operatorId = json::integer(value);
                }
            });
        }
        return dispatch;
    } catch (const simdjson::simdjson_error&) {
        constexpr std::string_view kShaderKey = R"("kernel_name": ")";
        const std::size_t key = id.rfind(kShaderKey);
        const std::string_view rest = id.substr(key == id.npos ? 1 : key + kShaderKey.size());
        return {.shader = std::string(rest.substr(0, rest.find_first_of("\",")))};
    }
}

}  // namespace

std::optional<Dispatch> readDispatch(std::string_view id) {
    Dispatch dispatch;
    const std::size_t number = id.rfind('_') + 1;
    if (id.starts_with('{') && mentions(id, "\"dispatch_id\"")) {
        dispatch = readJsonDispatch(id);
    } else if (number > 1 && json::decimal<std::int64_t>(id.substr(number)) &&
               id.find_first_of(" :") == id.npos) {
        dispatch.shader = id.substr(0, number - 1);
    } else {
        return std::nullopt;
    }
    const std::string& shader = dispatch.shader;
    if (mentions(shader, "nchw_to_") || mentions(shader, "_to_nchw") || shader.starts_with("Blit_")) {
        return Dispatch{.shader = shader, .staging = true};
    }
    return dispatch;
}

}  // namespace etscope
