#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/store/profile.h"

namespace etscope {

/// The graph operators that the record ties to an event, listed as the Python Inspector lists them.
class RecordedOpNames {
public:
    explicit RecordedOpNames(const Profile& profile);

    /// Like `['aten.add.Tensor']`, shortened from five entries on.
    std::string listFor(const SiteInfo& site) const;

private:
    const Profile& profile_;
    /// The delegate id is empty for the instruction itself.
    std::map<std::tuple<MethodId, InstructionId, std::string>, std::vector<DebugHandle>> handles_;
};

}  // namespace etscope
