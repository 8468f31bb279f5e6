// The module of a tensor that a backend logged inside its call, where no timed operator has the tensor's id.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "model/store/profile.h"

namespace etscope {

class InnerTensorModules {
public:
    explicit InnerTensorModules(const Profile& profile);

    std::optional<std::string> find(const OperatorInfo& call, const std::string& delegateId) const;

private:
    using Key = std::tuple<MethodId, std::optional<InstructionId>, std::string>;

    const Profile& profile_;
    /// By the name of the operator that a counter is of.
    std::map<Key, std::optional<ModuleId>> counted_;
    /// By the delegate map's key.
    std::multimap<Key, DebugHandle> mapped_;
};

}  // namespace etscope
