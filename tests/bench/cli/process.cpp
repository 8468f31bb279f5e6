#include "tests/bench/cli/process.h"

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace etscope::bench {
namespace {

#ifdef __APPLE__
constexpr double kBytesPerResidentUnit = 1;
#else
constexpr double kBytesPerResidentUnit = 1024;
#endif

Usage runChild(const std::string& name, const std::function<void()>& work) {
    std::fflush(nullptr);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (const std::exception& error) {
            std::cerr << error.what() << '\n';
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error(name + " failed");
    }
    return {std::chrono::steady_clock::now() - start,
            static_cast<double>(usage.ru_maxrss) * kBytesPerResidentUnit / 1e6};
}

template <typename Value>
Value medianOf(std::vector<Usage> usages, Value Usage::*member) {
    std::ranges::sort(usages, {}, member);
    return (usages[usages.size() / 2].*member + usages[(usages.size() - 1) / 2].*member) / 2;
}

}  // namespace

Usage runOnce(const CommandLine& command, Output output) {
    return runChild(command.front(), [&] {
        if (output == Output::Dropped) {
            const int sink = open("/dev/null", O_WRONLY);
            dup2(sink, STDOUT_FILENO);
            dup2(sink, STDERR_FILENO);
        }
        CommandLine words = command;
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        execvp(arguments.front(), arguments.data());
        throw std::runtime_error("cannot start " + command.front());
    });
}

std::vector<Usage> medians(const std::vector<CommandLine>& commands, int repeats) {
    std::vector<std::vector<Usage>> rounds(commands.size());
    for (int round = 0; round < repeats; ++round) {
        for (std::size_t i = 0; i < commands.size(); ++i) {
            rounds[i].push_back(runOnce(commands[i], Output::Dropped));
        }
    }
    std::vector<Usage> result(commands.size());
    std::ranges::transform(rounds, result.begin(), [](const std::vector<Usage>& usages) {
        return Usage{medianOf(usages, &Usage::time), medianOf(usages, &Usage::megabytes)};
    });
    return result;
}

void runApart(const std::function<void()>& work) {
    runChild("generating the inputs", work);
}

}  // namespace etscope::bench
