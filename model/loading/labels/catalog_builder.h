#pragma once

#include <map>
#include <span>
#include <string_view>

#include "model/base/hash_index.h"
#include "model/records/stack_frame.h"
#include "model/store/catalog.h"

namespace etscope {

/// A catalog under construction, in which equal things get one id.
class CatalogBuilder {
public:
    /// Starts with kUnknownMethod, and with room for a site and an operator for each distinct event.
    explicit CatalogBuilder(std::size_t distinctEvents);

    Catalog& catalog() { return catalog_; }
    const IdVector<StackId, StackTrace>& stacks() const { return stacks_; }
    /// `file:line` of the stack's sourceFrame(), or empty.
    const std::string& sourceOf(StackId stack) const { return sources_[stack]; }

    MethodId addMethod(MethodInfo method);
    /// Adds the module's ancestors too.
    ModuleId module(MethodId method, std::string_view path);
    std::optional<ModuleId> findModule(MethodId method, std::string_view path) const;
    /// The frames must outlive the builder. Absent when there are none.
    std::optional<StackId> stack(std::span<const StackFrame> frames);
    /// Fills in the operator's signature, and the text that shows it.
    void setTensors(OperatorInfo& op, OperatorTensors tensors);
    OperatorId intern(OperatorInfo op);
    SiteId intern(SiteInfo site);

private:
    struct SignatureText {
        std::string shapes;
        std::string inputs;
        std::string outputs;
    };

    ModuleId addModule(ModuleInfo module);

    Catalog catalog_;
    IdVector<StackId, StackTrace> stacks_;
    IdVector<StackId, std::string> sources_;
    std::map<std::pair<const StackFrame*, std::size_t>, StackId> stackIds_;
    IdVector<SignatureId, SignatureText> signatureTexts_;
    HashIndex<SignatureId> signatureIds_;
    HashIndex<ModuleId> moduleIds_;
    HashIndex<OperatorId> operatorIds_;
    HashIndex<SiteId> siteIds_;
};

}  // namespace etscope
