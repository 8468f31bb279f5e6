#include "model/queries/program_labels.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/queries/time/workload.h"

namespace etscope {

ProgramLabels::ProgramLabels(const Profile& profile, const Filter& filter)
    : profile_(profile), label_(filter.method) {
    if (!label_) {
        return;
    }
    for (const RunGroup& group : groupRuns(profile, filter)) {
        const MethodInfo& method = profile.catalog().methods[group.method];
        if (method.kind != MethodKind::Unknown && profile.catalog().has(FileKind::Program)) {
            chosen_ += "|" + method.name + "|";
        }
    }
}

bool ProgramLabels::chooses(std::string_view method) const {
    return chosen_.empty() || chosen_.find(fmt::format("|{}|", method)) != std::string::npos;
}

Subject ProgramLabels::subjectOf(const std::string& method, std::optional<InstructionId> instruction) const {
    const Catalog& catalog = profile_.catalog();
    const std::optional<MethodId> known =
        catalog.has(FileKind::Program) ? catalog.knownMethod(method) : std::nullopt;
    if (!known) {
        return {.method = label_.value_or("")};
    }
    Subject subject{.method = label_ && chooses(method) ? *label_ : method, .instruction = instruction};
    if (instruction) {
        if (const auto found = catalog.instructions.find({*known, *instruction});
            found != catalog.instructions.end()) {
            nameOperator(subject, profile_, found->second.op);
        }
    }
    return subject;
}

void nameOperator(Subject& subject, const Profile& profile, OperatorId op) {
    const OperatorInfo& info = profile.catalog().operators[op];
    subject.op = op;
    if (info.attribution != Attribution::None) {
        subject.module = profile.catalog().modules[info.module].path;
    }
}

bool subjectPasses(const Profile& profile, const Subject& subject, const Filter& filter) {
    if (!subject.op) {
        return filter.module.value_or("").empty() && filter.backend.value_or("").empty();
    }
    // A tensor from inside a delegate call has a module of its own.
    return (!filter.backend || profile.catalog().operators[*subject.op].backend == filter.backend) &&
           (!filter.module || moduleContains(*filter.module, subject.module.value_or("")));
}

std::string programCaveat(const Catalog& catalog) {
    const auto program = std::ranges::find(catalog.files, FileKind::Program, &FileInfo::kind);
    return program == catalog.files.end() || program->used
               ? ""
               : fmt::format(
                     "The memory and size figures still come from {}, which is not the program that ran.",
                     program->name);
}

}  // namespace etscope
