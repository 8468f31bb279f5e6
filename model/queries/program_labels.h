// Ties what was stored from a program, by method name and instruction, to the profile's operators.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/queries/filter.h"
#include "model/queries/subject.h"

namespace etscope {

class Profile;
struct Catalog;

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

/// Sets the subject's operator, and its module if a record tells it.
void nameOperator(Subject& subject, const Profile& profile, OperatorId op);

/// Whether a row about `subject` passes the filter's module and backend.
bool subjectPasses(const Profile& profile, const Subject& subject, const Filter& filter);

/// A program of another export still has its memory and size reported, since they are true of that file.
/// This sentence says that they are not those of the runs. Empty for any other program.
std::string programCaveat(const Catalog& catalog);

}  // namespace etscope
