#include "parsers/refusals/logged_lines.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "model/base/text/escape.h"
#include "parsers/input/log/log_text.h"
#include "parsers/record/json.h"
#include "parsers/refusals/arm_table.h"

namespace etscope {
namespace {

constexpr std::string_view kXnnpackMark = "WhyNoPartition: Node ";
constexpr std::string_view kVulkanMark = "[Vulkan Partitioner] Due to [";
constexpr std::string_view kCoreMlMark = "Skipping op for CoreML delegation because it is ";
/// These stand in a log even when nothing was refused.
constexpr std::array<std::string_view, 3> kPartitionerRanMarks{"The following nodes were rejected for ",
                                                               " Vulkan subgraphs to be partitioned.",
                                                               "CoreMLPartitioner::partition"};

/// Takes what stands before `mark`, and the mark, off `text`. Absent if there is no such mark.
std::optional<std::string_view> takeUpTo(std::string_view& text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    if (at == text.npos) {
        return std::nullopt;
    }
    const std::string_view before = text.substr(0, at);
    text.remove_prefix(at + mark.size());
    return before;
}

void readXnnpackLine(std::string_view line, const RefusalSink& add) {
    if (!takeUpTo(line, kXnnpackMark)) {
        return;
    }
    const std::optional<std::string_view> node = takeUpTo(line, " was not partitioned because ");
    if (node && !node->empty() && node->find_first_of("{ ") == node->npos && !line.empty()) {
        add({.backend = "XnnpackBackend",
             .node = std::string(*node),
             .reason = reasonInWords(line),
             .message = std::string(line)});
    }
}

/// Each `torch.float32: torch.Size([1, s0])` in the text.
std::vector<TensorType> tensorsInWords(std::string_view text) {
    std::vector<TensorType> tensors;
    while (const std::optional<std::string_view> before = takeUpTo(text, ": torch.Size([")) {
        TensorType& type = tensors.emplace_back();
        type.dtype = before->substr(before->rfind('.') + 1);
        for (std::string_view sizes = takeUpTo(text, "])").value_or(""); !sizes.empty();) {
            const std::optional<std::string_view> word = takeUpTo(sizes, ", ");
            const auto size = json::decimal<std::int64_t>(word ? *word : std::exchange(sizes, {}));
            type.shape.push_back({size.value_or(0), size ? Extent::Kind::Exact : Extent::Kind::Unknown});
        }
    }
    return tensors;
}

void readVulkanLine(std::string_view line, const RefusalSink& add) {
    // Without its end it may lack tensors.
    if (!takeUpTo(line, kVulkanMark) || line.find(" ...)") == line.npos) {
        return;
    }
    std::string_view words = takeUpTo(line, "], skipping ").value_or("");
    // Two of the phrases repeat the call.
    words = words.ends_with("contains bool tensor") ? "op contains bool tensor"
                                                    : words.substr(0, words.find(" for op "));
    std::string_view call = line;
    takeUpTo(call, " = ");
    if (std::string op = operatorInWords(call.substr(0, call.find('('))); !words.empty() && !op.empty()) {
        add({.backend = "VulkanBackend",
             .op = std::move(op),
             .tensors = tensorsInWords(line),
             .reason = reasonInWords(words),
             .message = std::string(words)});
    }
}

/// Core ML names operators, not nodes. It follows a line that gives a condition with one that gives none.
class CoreMlLines {
public:
    void read(std::string_view line, const RefusalSink& add) {
        using enum LoggedRefusal::OnlyIf;
        const auto note = [&](std::string_view printed, LoggedRefusal::OnlyIf onlyIf, Reason reason,
                              const char* words) {
            const std::string op = lowerCase(operatorInWords(printed));
            if (!op.empty() && (onlyIf != Always || !conditional_.contains(op))) {
                conditional_.insert(onlyIf == Always ? "" : op);
                add({.backend = "CoreMLBackend",
                     .op = op,
                     .onlyIf = onlyIf,
                     .reason = reason,
                     .message = words});
            }
        };
        const auto says = [&](std::string_view phrase) { return line.find(phrase) != line.npos; };
        const std::string_view edgeOp = line.substr(std::min(line.find("<EdgeOpOverload: "), line.size()));
        if (takeUpTo(line, kCoreMlMark)) {
            if (takeUpTo(line, "not supported by CoreML: ")) {
                note(line, Always, Reason::UnsupportedOp, "it is not supported by CoreML");
            } else if (takeUpTo(line, "in skip_ops_for_coreml_delegation: ")) {
                note(line, Always, Reason::Unknown, "it is in skip_ops_for_coreml_delegation");
            }
        } else if (says("with alpha != 1 is not supported by CoreML")) {
            for (const char* op : {"aten.add.Tensor", "aten.sub.Tensor"}) {
                note(op, AlphaIsNotOne, Reason::Argument, "alpha != 1 is not supported");
            }
        } else if (says("with dim=None is not supported by CoreML")) {
            for (const char* op : {"aten.argmax.default", "aten.argmin.default"}) {
                note(op, DimIsLeftOut, Reason::Argument, "dim=None is not supported");
            }
        } else if (says(" on a tensor above rank 5 is not supported by CoreML")) {
            note(edgeOp, RankAboveFive, Reason::Rank, "a tensor above rank 5 is not supported");
        } else if (says(" on a bfloat16 tensor is not supported by CoreML")) {
            note(edgeOp, Bfloat16, Reason::Dtype, "a bfloat16 tensor is not supported");
        }
    }

private:
    std::set<std::string> conditional_;
};

/// Far faster than string_view::find on base64, in which no first letter is rare.
bool holdsMark(std::string_view text, std::string_view mark) {
    const std::boyer_moore_horspool_searcher searcher(mark.begin(), mark.end());
    return std::search(text.begin(), text.end(), searcher) != text.end();
}

}  // namespace

bool hasPartitionerLines(std::string_view text, const Progress& progress) {
    const auto holds = [&](std::string_view mark) {
        progress.stopIfCancelled();
        return holdsMark(text, mark);
    };
    if (std::ranges::any_of(kPartitionerRanMarks, holds)) {
        return true;
    }
    bool found = false;
    // PowerShell writes UTF-16, in which only the reader of lines finds a mark.
    if (text.starts_with("\xFF\xFE") ||
        std::ranges::any_of(std::array{kXnnpackMark, kVulkanMark, kCoreMlMark, kArmTableMark}, holds)) {
        readPartitionerLines(text, [&](const LoggedRefusal& /*refusal*/) {
            progress.stopIfCancelled();
            found = true;
        });
    }
    return found;
}

void readPartitionerLines(std::string_view text, const RefusalSink& add) {
    constexpr std::size_t kLongestLine = 1 << 16;
    CoreMlLines coreMl;
    ArmTable arm;
    LogLines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->size() <= kLongestLine) {
            readXnnpackLine(*line, add);
            readVulkanLine(*line, add);
            coreMl.read(*line, add);
            arm.read(*line, add);
        }
    }
}

}  // namespace etscope
