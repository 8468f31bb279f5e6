// Ties what was stored from a program, by method name and instruction, to the profile's operators.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "model/measure/filter.h"
#include "model/table/subject.h"

namespace etscope {

class Profile;

class ProgramLabels {
public:
    /// Throws Error when the filter names no method of the profile.
    ProgramLabels(const Profile& profile, const Filter& filter);

    /// Whether the filter's method is, or may be, this method of the program.
    bool chooses(std::string_view method) const;
    /// Its module is set only when a record tells it.
    Subject subjectOf(const std::string& method, std::optional<InstructionId> instruction) const;

private:
    const Profile& profile_;
    std::optional<std::string> label_;
    /// The chosen method, or the several that its runs fit, each between bars. Empty for all.
    std::string chosen_;
};

/// The blocks that a filter chooses. They are listed only when first asked about, which is mostly never.
class ChosenBlocks {
public:
    ChosenBlocks(const Profile& profile, Filter filter) : profile_(profile), filter_(std::move(filter)) {}

    /// False too for a block that does not exist.
    bool contains(BlockId block);

private:
    const Profile& profile_;
    Filter filter_;
    std::optional<std::set<BlockId>> blocks_;
};

/// Sets the subject's operator, and its module if a record tells it.
void nameOperator(Subject& subject, const Profile& profile, OperatorId op);

/// Whether a row about `subject` passes the filter's module and backend.
bool subjectPasses(const Profile& profile, const Subject& subject, const Filter& filter);

/// Throws Error unless what was read back from the database makes sense, as in a damaged session it may not.
void requireSound(bool sound, std::string_view table);

}  // namespace etscope
