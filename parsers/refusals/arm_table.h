// The drawn table of rejected nodes that Arm's partitioners log. Its cells are wrapped.
#pragma once

#include <string>
#include <string_view>

#include "parsers/refusals/refusal_words.h"

namespace etscope {

constexpr std::string_view kArmTableMark = "│ Torch func";

class ArmTable {
public:
    /// Takes each line of a log in turn. A row counts once the line below it has come.
    void read(std::string_view line, const RefusalSink& add);

private:
    void appendToMessage(std::string_view part);

    bool inTable_ = false;
    std::string node_;
    std::string op_;
    std::string message_;
    /// The length of the message's last word, if that reached the edge of its cell.
    std::size_t wordAtEdge_ = 0;
};

}  // namespace etscope
