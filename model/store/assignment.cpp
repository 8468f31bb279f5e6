// The members of Profile that let the user say which method a block belongs to.
#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/error.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

std::vector<std::string_view> knownMethodNames(const Catalog& catalog) {
    std::vector<std::string_view> names;
    for (const MethodInfo& method : catalog.methods) {
        if (method.kind == MethodKind::Known) {
            names.push_back(method.name);
        }
    }
    return names;
}

/// The method whose site sequence will describe the block once it carries the name `method`.
MethodId assignedMethod(const Profile& profile, const Block& block, const std::string& method) {
    const Catalog& catalog = profile.catalog();
    const std::optional<MethodId> known = catalog.knownMethod(method);
    const bool ran = block.kind != BlockKind::Load && block.kind != BlockKind::Other;
    if (known && ran && !catalog.sequences.contains({block.pattern, *known})) {
        throw Error(fmt::format("block {} cannot be a run of {}: its events do not match that method",
                                block.id.value(), method));
    }
    if (known) {
        return ran ? *known : block.method;
    }
    // Runs that no file names may be called anything, and an ambiguous group may be split as it is.
    const std::vector<std::string_view> names = knownMethodNames(catalog);
    if (names.empty() || (ran && block.method == kUnknownMethod) ||
        catalog.methods[block.method].name == method) {
        return block.method;
    }
    throw Error(fmt::format("there is no method {}; the methods are {}", method, fmt::join(names, ", ")));
}

struct BlockChange {
    BlockId block;
    MethodId method;
    std::string label;
};

std::vector<BlockChange> changesFor(const Profile& profile, const Assignment& assignment) {
    if (assignment.method.empty()) {
        throw Error("an assignment needs the name of a method");
    }
    if (!assignment.blocks.empty() && !profile.blocks().contains(assignment.blocks.last())) {
        throw Error(
            fmt::format("there is no block {}; the ETDump has {} blocks (loads and runs), numbered from 0",
                        assignment.blocks.last().value(), profile.blocks().size()));
    }
    const std::string label = assignment.method + (assignment.group.empty() ? "" : ":") + assignment.group;
    std::vector<BlockChange> changes;
    for (const Block& block : profile.blocks()) {
        if (assignment.blocks.contains(block.id)) {
            changes.push_back({block.id, assignedMethod(profile, block, assignment.method), label});
        }
    }
    return changes;
}

}  // namespace

Assignment Assignment::parse(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string_view label = text.substr(0, equals);
    if (equals == text.npos || label.empty() || label.starts_with(':') || label.ends_with(':')) {
        throw Error(fmt::format(
            "'{}' is not of the form METHOD=BLOCKS; write it like small=2,4-5 or forward:prefill=1,12",
            text));
    }
    return of(label, BlockSet::parse(text.substr(equals + 1)));
}

Assignment Assignment::of(std::string_view label, BlockSet blocks) {
    const std::size_t colon = label.find(':');
    return {.method = std::string(label.substr(0, colon)),
            .group = std::string(colon == label.npos ? "" : label.substr(colon + 1)),
            .blocks = std::move(blocks)};
}

std::vector<MethodId> Profile::candidatesFor(const Block& block) const {
    std::vector<MethodId> candidates;
    for (const MethodId id : catalog_->methods.ids()) {
        if (catalog_->methods[id].kind == MethodKind::Known &&
            catalog_->sequences.contains({block.pattern, id})) {
            candidates.push_back(id);
        }
    }
    return candidates;
}

void Profile::assignAll(std::span<const Assignment> assignments) {
    std::vector<BlockChange> changes;
    for (const Assignment& assignment : assignments) {
        std::ranges::move(changesFor(*this, assignment), std::back_inserter(changes));
    }
    Statement update =
        database_.prepare("UPDATE et_block SET assigned_method_id = ?, assigned_label = ? WHERE block = ?");
    for (const BlockChange& change : changes) {
        update.run(change.method, change.label, change.block);
    }
    reloadBlocks();
}

void Profile::clearAssignments() {
    database_.execute("UPDATE et_block SET assigned_method_id = NULL, assigned_label = NULL");
    reloadBlocks();
}

}  // namespace etscope
