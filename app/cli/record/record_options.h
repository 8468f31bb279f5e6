#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace etscope {

struct MethodChoice {
    /// Empty for inputs that were given before any method.
    std::string name;
    std::vector<std::filesystem::path> inputs;
};

/// One dimension of one of a method's inputs. Both count from 0.
struct InputDimension {
    std::size_t input = 0;
    std::size_t dimension = 0;

    bool operator==(const InputDimension&) const = default;
};

struct RunnerOptions {
    std::optional<std::filesystem::path> path;
    /// The runner is a file on this computer, and is copied to the target.
    bool send = false;
    std::optional<std::string> sshHost;
    std::optional<std::filesystem::path> sshConfig;
    std::optional<std::string> adbSerial;
    std::optional<std::string> remoteFolder;
};

struct RecordOptions {
    std::filesystem::path program;
    std::filesystem::path folder;
    std::optional<std::filesystem::path> weights;

    std::vector<MethodChoice> methods;
    std::vector<std::int64_t> sizes;
    std::vector<InputDimension> varied;
    std::optional<std::int64_t> repeat;
    std::optional<std::int64_t> warmUp;
    std::optional<std::int64_t> threads;
    bool tensors = false;

    std::optional<std::filesystem::path> python;
    RunnerOptions runner;
    bool progressLines = false;
};

}  // namespace etscope
