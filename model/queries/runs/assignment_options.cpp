#include "model/queries/runs/assignment_options.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace etscope {
namespace {

std::vector<std::string> methodsFittingAll(const Profile& profile, const std::vector<BlockId>& runs) {
    std::map<PatternId, BlockId> oneOfEachPattern;
    for (const BlockId run : runs) {
        oneOfEachPattern.try_emplace(profile.blocks()[run].pattern, run);
    }
    std::map<MethodId, std::size_t> fits;
    for (const auto& [pattern, run] : oneOfEachPattern) {
        for (const MethodId method : profile.candidatesFor(profile.blocks()[run])) {
            ++fits[method];
        }
    }
    std::vector<std::string> names;
    for (const auto& [method, patterns] : fits) {
        if (patterns == oneOfEachPattern.size()) {
            names.push_back(profile.catalog().methods[method].name);
        }
    }
    return names;
}

}  // namespace

AssignmentOptions assignmentOptions(const Profile& profile, const std::string& label) {
    AssignmentOptions options;
    for (RunGroup& group : groupRuns(profile, {.method = label})) {
        if (group.label == label) {
            options.runs = std::move(group);
        }
    }
    options.methods = methodsFittingAll(profile, options.runs.runs);
    options.split = suggestSplit(options.runs);
    const MethodInfo& method = profile.catalog().methods[options.runs.method];
    if (method.kind == MethodKind::Known) {
        options.current = method.name;
    } else if (options.methods.empty()) {
        options.current = label.substr(0, label.find(':'));
    }
    return options;
}

}  // namespace etscope
