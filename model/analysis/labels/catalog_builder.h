#pragma once

#include <map>
#include <span>
#include <string_view>
#include <unordered_map>

#include "model/records/stack_frame.h"
#include "model/store/catalog.h"

namespace etscope {

/// A catalog under construction, in which equal things get one id.
class CatalogBuilder {
public:
    /// Starts with kUnknownMethod.
    CatalogBuilder();

    Catalog& catalog() { return catalog_; }
    const IdVector<StackId, StackTrace>& stacks() const { return stacks_; }

    MethodId addMethod(MethodInfo method);
    /// Adds the module's ancestors too.
    ModuleId module(MethodId method, std::string_view path);
    /// The frames must outlive the builder. Absent when there are none.
    std::optional<StackId> stack(std::span<const StackFrame> frames);
    OperatorId intern(OperatorInfo op);
    SiteId intern(SiteInfo site);

private:
    /// Narrows the search for an equal operator or site to a few.
    using Place = std::tuple<MethodId, std::optional<InstructionId>, std::size_t>;

    struct PathHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    Catalog catalog_;
    IdVector<StackId, StackTrace> stacks_;
    IdVector<MethodId, std::unordered_map<std::string, ModuleId, PathHash, std::equal_to<>>> moduleIds_;
    std::map<std::pair<const StackFrame*, std::size_t>, StackId> stackIds_;
    std::map<Place, std::vector<OperatorId>> operatorIds_;
    std::map<Place, std::vector<SiteId>> siteIds_;
};

}  // namespace etscope
