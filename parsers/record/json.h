// simdjson's On-Demand reader, which steps over Python's bare NaN and Infinity where its DOM refuses them.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <simdjson.h>

#include "model/base/bytes.h"

namespace etscope::json {

using Value = simdjson::ondemand::value;
using Type = simdjson::ondemand::json_type;

constexpr std::size_t kPadding = simdjson::SIMDJSON_PADDING;

/// One JSON text. Values and strings read from it live as long as it does. Throws simdjson_error.
class Document {
public:
    /// Throws FormatError when indexing the text would take too much memory.
    explicit Document(std::string text);
    /// The same without a copy: `text` must outlive the document, and be followed by kPadding readable bytes.
    explicit Document(Bytes text);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Absent when the whole text is `null` or another scalar.
    std::optional<Value> root();
    /// For a text that is one string.
    std::string_view string() { return document_.get_string(); }

private:
    void index(std::string_view text);

    std::string text_;
    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document document_;
};

/// False too for NaN and Infinity, which have no type.
inline bool is(Value value, Type wanted) {
    Type type{};
    return value.type().get(type) == simdjson::SUCCESS && type == wanted;
}

/// Points into the text unless the key has escapes.
std::string_view keyOf(simdjson::ondemand::field& field);
/// Points into the text unless the string has escapes.
std::string_view string(Value value);

/// Visits the members that are not null, so that both layouts of a union read alike. Null has no members.
template <typename Visitor>
void forMembers(simdjson::ondemand::object& object, const Visitor& visit) {
    for (simdjson::ondemand::field field : object) {
        const std::string_view key = keyOf(field);
        if (!is(field.value(), Type::null)) {
            visit(key, field.value());
        }
    }
}

template <typename Visitor>
void forMembers(Value value, const Visitor& visit) {
    if (!is(value, Type::null)) {
        simdjson::ondemand::object object = value.get_object();
        forMembers(object, visit);
    }
}

template <typename Visitor>
void forItems(Value array, const Visitor& visit) {
    for (Value item : array.get_array()) {
        visit(item);
    }
}

/// Absent unless all of `text` is a decimal number that fits.
template <typename Integer>
std::optional<Integer> decimal(std::string_view text) {
    Integer number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Absent for a fraction, Infinity or anything else that is not an integer.
inline std::optional<std::int64_t> integer(Value value) {
    const std::string_view token = value.raw_json_token();
    return decimal<std::int64_t>(token.substr(0, token.find_first_of(" \t\r\n")));
}

}  // namespace etscope::json
