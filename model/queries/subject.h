#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/id.h"

namespace etscope {

/// What a row, a slice or a finding is about. The window's shared selection is one of these.
/// The most specific member that is set counts: an operator also names its instruction and module.
struct Subject {
    /// A block's label.
    std::string method;
    std::optional<OperatorId> op;
    std::optional<InstructionId> instruction;
    /// A path, perhaps folded.
    std::optional<std::string> module;
    std::optional<std::string> opType;
    std::optional<std::string> moduleClass;
    std::optional<BlockId> block;
    /// Several operators at once, in ascending order: those of a piece of advice, or of a folded row.
    std::vector<OperatorId> operators;
    /// The title of the advice whose operators these are.
    std::string advice;
    /// A node of the record's graph that no single operator stands for.
    std::optional<NodeId> node;

    /// `op`, or the first of several.
    std::optional<OperatorId> firstOperator() const { return operators.empty() ? op : operators.front(); }

    bool operator==(const Subject&) const = default;
};

}  // namespace etscope
