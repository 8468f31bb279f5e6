#include "parsers/record/argument_reader.h"

#include <algorithm>
#include <array>
#include <limits>

#include "model/base/hash_index.h"

namespace etscope {
namespace {

std::string_view memoryFormatName(std::int64_t number) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"", "contiguous_format", "channels_last", "channels_last_3d", "preserve_format"});
    return static_cast<std::uint64_t>(number) < kNames.size() ? kNames.at(number) : "";
}

/// Absent for NaN, which equals nothing and which SQLite cannot hold.
std::optional<double> realIn(json::Value content) {
    double number = 0;
    if (content.get_double().get(number) == simdjson::SUCCESS) {
        return number;
    }
    // Python writes these bare, and PyTorch's later releases as strings.
    const std::string_view token = content.raw_json_token();
    if (token.find("Infinity") == std::string_view::npos) {
        return std::nullopt;
    }
    return (token.find('-') == std::string_view::npos ? 1 : -1) * std::numeric_limits<double>::infinity();
}

Argument literalArgument(std::string_view kind, json::Value content) {
    using enum ArgumentKind;
    if (kind == "as_int") {
        return {.kind = Integer, .integer = json::integer(content)};
    }
    if (kind == "as_float") {
        return {.kind = Real, .real = realIn(content)};
    }
    if (kind == "as_bool") {
        return {.kind = Boolean, .integer = content.raw_json_token().starts_with("true") ? 1 : 0};
    }
    if (kind == "as_scalar_type" || kind == "as_memory_format") {
        const std::int64_t number = json::integer(content).value_or(0);
        return kind == "as_scalar_type"
                   ? Argument{.kind = Dtype, .text = std::string(recordedDtype(number))}
                   : Argument{.kind = MemoryFormat, .text = std::string(memoryFormatName(number))};
    }
    if ((kind == "as_string" || kind == "as_name" || kind == "as_operator") &&
        json::is(content, json::Type::string)) {
        return {.kind = kind == "as_name" ? Symbolic : Text, .text = std::string(json::string(content))};
    }
    return {.kind = kind == "as_none" ? None : Other};
}

}  // namespace

void ArgumentReader::readItems(std::string_view kind, json::Value content, GraphScope& scope,
                               ArgumentList& items, std::vector<GraphValueId>& tensors) {
    // The kind of a list is the plural of its items'.
    if (!kind.ends_with('s')) {
        items.push_back(readItem(kind, content, scope, tensors));
        return;
    }
    kind.remove_suffix(1);
    int count = 0;
    json::forItems(content, [&](json::Value item) {
        MemoryBudget(budget_).spend(items.size() + 1, 2 * sizeof(Argument));
        items.push_back(readItem(kind, item, scope, tensors));
        items.back().item = count++;
    });
    if (count == 0) {
        items.push_back({.kind = ArgumentKind::EmptyList});
    }
}

Argument ArgumentReader::readItem(std::string_view kind, json::Value content, GraphScope& scope,
                                  std::vector<GraphValueId>& tensors) {
    if (kind == "as_tensor" || kind == "as_optional_tensor") {
        const std::optional<GraphValueId> tensor = scope.readReference(content);
        if (tensor) {
            tensors.push_back(*tensor);
        }
        return {.kind = tensor ? ArgumentKind::Tensor : ArgumentKind::None};
    }
    if (!kind.starts_with("as_sym_") || !json::is(content, json::Type::object)) {
        return literalArgument(kind, content);
    }
    Argument item{.kind = ArgumentKind::Other};
    json::forMembers(content,
                     [&](std::string_view key, json::Value member) { item = literalArgument(key, member); });
    return item;
}

ArgumentListId ArgumentReader::intern(const ArgumentList& arguments) {
    std::size_t hash = 0;
    for (const Argument& item : arguments) {
        hash = hashOf(hash, item.name, item.kind, item.integer, item.real, item.text);
    }
    const auto [first, last] = listsByHash_.equal_range(hash);
    const auto known = std::find_if(
        first, last, [&](const auto& entry) { return graph_.argumentLists[entry.second] == arguments; });
    if (known != last) {
        return known->second;
    }
    for (const Argument& item : arguments) {
        budget_.spend(sizeof item + item.name.size() + item.text.size());
    }
    return listsByHash_.emplace(hash, graph_.argumentLists.add(arguments))->second;
}

}  // namespace etscope
