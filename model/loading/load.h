// loading turns a bundle or a saved session into a Profile. It finds which method each run belongs to
// (matching), says what each event is and which module it is charged to (labels), and fills every table
// (tables). Runs repeat, so it works once for each pattern of events and never for each run. Backends run
// only here. This header is all that the window and the command line see of it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/base/error.h"
#include "model/base/progress.h"

namespace etscope {

class Profile;

struct LoadRequest {
    /// Files, folders and zips.
    std::vector<std::filesystem::path> paths;
    std::optional<std::filesystem::path> debugBuffer;
    /// Answers to ChoiceNeeded: where there are rivals, the one named here is used.
    std::vector<std::string> chosen;
};

/// The paths hold several different programs, or records, and only the user knows which is meant.
class ChoiceNeeded : public Error {
public:
    ChoiceNeeded(const std::string& message, std::vector<std::string> candidates)
        : Error(message), candidates_(std::move(candidates)) {}

    const std::vector<std::string>& candidates() const { return candidates_; }

private:
    std::vector<std::string> candidates_;
};

/// Throws Error or Cancelled.
using LoadFunction = std::function<std::unique_ptr<Profile>(const LoadRequest&, const Progress&)>;

}  // namespace etscope
