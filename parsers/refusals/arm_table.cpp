#include "parsers/refusals/arm_table.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace etscope {
namespace {

constexpr std::size_t kArmCellWidth = 35;

std::vector<std::string_view> drawnCells(std::string_view line) {
    constexpr std::string_view kBar = "│";
    std::vector<std::string_view> cells;
    for (std::size_t at = line.find(kBar); at != line.npos;) {
        const std::size_t start = at + kBar.size();
        if (at = line.find(kBar, start); at != line.npos) {
            std::string_view cell = line.substr(start, at - start);
            cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
            cells.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
        }
    }
    return cells;
}

}  // namespace

void ArmTable::read(std::string_view line, const RefusalSink& add) {
    if (line.find(kArmTableMark) != line.npos) {
        *this = {};
        inTable_ = true;
        return;
    }
    if (!inTable_) {
        return;
    }
    if (const std::vector<std::string_view> cells = drawnCells(line); cells.size() == 4) {
        node_ += cells[0];
        op_ += cells[1];
        appendToMessage(cells[3]);
        return;
    }
    const bool isLast = line.find("╘") != line.npos;
    if (!isLast && line.find("├") == line.npos) {
        return;
    }
    if (std::string op = operatorInWords(op_); !node_.empty() && !op.empty() && !message_.empty()) {
        add({.backend = "ArmBackend",
             .node = node_,
             .op = std::move(op),
             .reason = reasonInWords(message_),
             .message = message_});
    }
    *this = {};
    inTable_ = !isLast;
}

/// A line breaks at a space or after a hyphen, and within a word only if that is wider than the cell.
void ArmTable::appendToMessage(std::string_view part) {
    if (part.empty()) {
        return;
    }
    const bool continuesWord =
        wordAtEdge_ > 0 && wordAtEdge_ + part.substr(0, part.find(' ')).size() > kArmCellWidth;
    message_.append(message_.empty() || message_.ends_with('-') || continuesWord ? "" : " ").append(part);
    wordAtEdge_ = part.size() == kArmCellWidth ? part.size() - (part.rfind(' ') + 1) : 0;
}

}  // namespace etscope
