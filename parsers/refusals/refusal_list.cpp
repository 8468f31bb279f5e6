#include "parsers/refusals/refusal_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/enum_names.h"
#include "model/base/error.h"
#include "parsers/input/content_kind.h"
#include "parsers/record/json.h"

namespace etscope {
namespace {

LoggedRefusal readListedRefusal(json::Value item, std::size_t number) {
    const auto refuse = [&](std::string_view fault) {
        throw FormatError(fmt::format("its refusal {} {}; write it again", number, fault));
    };
    LoggedRefusal refusal;
    std::optional<std::string> code;
    json::forMembers(item, [&](std::string_view key, json::Value member) {
        const auto text = [&] {
            if (!json::is(member, json::Type::string)) {
                refuse(fmt::format("has a {} that is not a string", key));
            }
            return std::string(json::string(member));
        };
        if (key == "handle") {
            const std::optional<std::int64_t> handle = json::integer(member);
            if (!handle || !std::in_range<std::int32_t>(*handle)) {
                refuse("has a handle that is not a 32-bit integer");
            }
            refusal.handle = DebugHandle(handle.value_or(0));
        } else if (key == "backend" || key == "method" || key == "node") {
            (key == "backend" ? refusal.backend : key == "method" ? refusal.method : refusal.node) = text();
        } else if (key == "op" || key == "message") {
            (key == "op" ? refusal.op : refusal.message) = text();
        } else if (key == "module" || key == "reason") {
            (key == "module" ? refusal.module : code) = text();
        }
    });
    if (refusal.backend.empty() || refusal.op.empty() || refusal.message.empty()) {
        refuse("lacks its backend, its op or its message");
    }
    const std::optional<Reason> reason = code ? enumNamed<Reason>(*code) : reasonInWords(refusal.message);
    if (!reason) {
        refuse(fmt::format("has a reason that is not one of {}", fmt::join(namesOf(Reason{}), ", ")));
    }
    refusal.reason = reason.value_or(Reason::Unknown);
    refusal.op = operatorInWords(refusal.op);
    if (refusal.handle) {
        refusal.module.reset();
    } else if (refusal.module) {
        // Decomposition names the nodes afresh.
        refusal.node.clear();
    }
    return refusal;
}

}  // namespace

bool isRefusalList(Bytes text) {
    const std::string_view head = asText(text).substr(0, kHeadBytes);
    const std::size_t start = head.find_first_not_of(" \t\r\n");
    return start != head.npos && head[start] == '{' && head.find("\"etscope_refusals\"") != head.npos;
}

void readRefusalList(Bytes text, const RefusalSink& add) try {
    json::Document document{std::string(asText(text))};
    bool hasList = false;
    json::forMembers(document.root().value(), [&](std::string_view key, json::Value member) {
        if (key == "etscope_refusals" && json::integer(member) != 1) {
            throw FormatError("its list of refusals is not in format version 1; update etscope");
        }
        if (key != "refusals") {
            return;
        }
        hasList = true;
        std::size_t count = 0;
        json::forItems(member, [&](json::Value item) {
            if (LoggedRefusal refusal = readListedRefusal(item, ++count); !refusal.op.empty()) {
                add(std::move(refusal));
            }
        });
    });
    if (!hasList) {
        throw FormatError("it has no list named refusals; write it again");
    }
} catch (const simdjson::simdjson_error&) {
    throw FormatError("its list of refusals is truncated, or is not the expected JSON; write it again");
}

}  // namespace etscope
