#include "parsers/record/node_metadata.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <vector>

#include <fmt/format.h>

#include "model/base/error.h"

namespace etscope {
namespace {

constexpr std::size_t kMaxModuleDepth = 256;
constexpr std::size_t kMaxModulePathBytes = 4096;
constexpr std::size_t kMaxFrames = 256;

[[noreturn]] void refuseModulePath() {
    throw FormatError(fmt::format("a module path is over the limit of {} levels or {} bytes; export it again",
                                  kMaxModuleDepth, kMaxModulePathBytes));
}

/// The length of the first part. Nothing is escaped, so separators within brackets belong to a name.
std::size_t lengthOutsideBrackets(std::string_view text, char separator, int& depth) {
    std::size_t length = 0;
    for (; length < text.size() && (depth > 0 || text[length] != separator); ++length) {
        depth += text[length] == '(' || text[length] == '[' ? 1 : 0;
        depth -= text[length] == ')' || text[length] == ']' ? 1 : 0;
    }
    return length;
}

std::vector<std::string_view> splitOutsideBrackets(std::string_view text, char separator) {
    constexpr std::size_t kUsualParts = 8;
    const bool hasBrackets = text.find('(') != text.npos || text.find('[') != text.npos;
    std::vector<std::string_view> parts;
    parts.reserve(kUsualParts);
    int depth = 0;
    for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
        if (parts.size() == kMaxModuleDepth) {
            refuseModulePath();
        }
        const std::string_view rest = text.substr(start);
        parts.push_back(rest.substr(
            0, hasBrackets ? lengthOutsideBrackets(rest, separator, depth) : rest.find(separator)));
    }
    return parts;
}

/// Older PyTorch wrote the Python expression: `getattr(L['self'].features, '0').layers[1]`.
std::string dottedPath(std::string_view path) {
    if (!path.starts_with("L[") && !path.starts_with("getattr(")) {
        return std::string(path);
    }
    while (path.starts_with("getattr(")) {
        path.remove_prefix(std::string_view("getattr(").size());
    }
    for (const std::string_view root : {"L['self']", "L["}) {
        path.remove_prefix(path.starts_with(root) ? root.size() : 0);
    }
    std::string dotted;
    while (!path.empty()) {
        const std::string_view word = path.substr(0, path.find_first_of(".[]()'\", "));
        path.remove_prefix(std::min(word.size() + 1, path.size()));
        if (!word.empty() && word != "_modules") {
            dotted += dotted.empty() ? "" : ".";
            dotted += word;
        }
    }
    return dotted;
}

std::string_view withoutIndent(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t\r");
    return first == line.npos ? "" : line.substr(first, line.find_last_not_of(" \t\r") + 1 - first);
}

/// `File "model.py", line 12, in forward`
std::optional<StackFrame> parseFrameHeader(std::string_view line) {
    constexpr std::string_view kBeforeFile = "File \"";
    constexpr std::string_view kBeforeLine = "\", line ";
    constexpr std::string_view kBeforeFunction = ", in ";
    const std::size_t fileEnd = line.find(kBeforeLine, kBeforeFile.size());
    if (!line.starts_with(kBeforeFile) || fileEnd == line.npos) {
        return std::nullopt;
    }
    StackFrame frame{.file = std::string(line.substr(kBeforeFile.size(), fileEnd - kBeforeFile.size()))};
    line.remove_prefix(fileEnd + kBeforeLine.size());
    std::from_chars(line.data(), line.data() + line.size(), frame.line);
    if (const std::size_t function = line.find(kBeforeFunction); function != line.npos) {
        frame.function = line.substr(function + kBeforeFunction.size());
    }
    return frame;
}

}  // namespace

std::vector<std::string_view> splitModuleStack(std::string_view text) {
    return splitOutsideBrackets(text, ';');
}

std::optional<ModuleFrame> parseModuleFrame(std::string_view entry) {
    const std::vector<std::string_view> parts = splitOutsideBrackets(entry, ',');
    // PyTorch gives this stand-in to nodes that its own passes add.
    if (parts.size() < 3 || parts[0].starts_with("_empty_nn_module_stack")) {
        return std::nullopt;
    }
    const std::string_view path = parts[parts.size() - 2];
    if (path.size() > kMaxModulePathBytes) {
        refuseModulePath();
    }
    ModuleFrame frame{dottedPath(path), std::string(parts.back())};
    if (static_cast<std::size_t>(std::ranges::count(frame.path, '.')) >= kMaxModuleDepth) {
        refuseModulePath();
    }
    return frame;
}

StackTrace parseStackTrace(std::string_view text) {
    std::deque<StackFrame> frames;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        const std::string_view line = withoutIndent(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
        if (std::optional<StackFrame> frame = parseFrameHeader(line)) {
            frames.push_back(std::move(*frame));
        } else if (!frames.empty() && frames.back().code.empty()) {
            frames.back().code = line;
        }
        if (frames.size() > kMaxFrames) {
            frames.pop_front();
        }
    }
    return {std::make_move_iterator(frames.begin()), std::make_move_iterator(frames.end())};
}

std::string_view withoutDialect(std::string_view target) {
    for (const std::string_view prefix :
         {"executorch.exir.dialects.edge.ops.", "executorch.exir.dialects.backend.ops.", "torch.ops.",
          "executorch.exir."}) {
        if (target.starts_with(prefix)) {
            return target.substr(prefix.size());
        }
    }
    return target;
}

std::string_view originInHistory(std::string_view escapedJson) {
    // A record's own history follows its target, so the last target in the text is the earliest. Searching
    // spares parsing what is most of a graph's bytes.
    constexpr std::string_view kKey = R"(\"target\": \")";
    for (std::size_t found = escapedJson.rfind(kKey); found != escapedJson.npos;
         found = escapedJson.rfind(kKey)) {
        std::string_view target = escapedJson.substr(found + kKey.size());
        target = withoutDialect(target.substr(0, target.find('\\')));
        if (std::ranges::count(target, '.') == 2 && target.find_first_of("< ") == target.npos) {
            return target;
        }
        escapedJson = escapedJson.substr(0, found);
    }
    return {};
}

std::string_view calledFunction(std::string_view text) {
    // `add.Tensor_1;OpOverload.add.Tensor` ends in an overload, not in the function.
    constexpr std::string_view kOverload = ";OpOverload.";
    if (const std::size_t found = text.find(kOverload); found != text.npos) {
        text.remove_prefix(found + kOverload.size());
        return text.substr(0, text.find('.'));
    }
    return text.substr(text.find_last_of(".,;") + 1);
}

}  // namespace etscope
