// etscope-fuzz --target=NAME [--seed-into=FOLDER] [libFuzzer's arguments]. libFuzzer ignores options with
// `--`.
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

#include <fmt/format.h>

#include "model/base/error.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/files.h"

namespace {

// libFuzzer's entry points take no argument that could carry it.
etscope::test::FuzzTarget chosenTarget;

std::string optionValue(std::span<char*> arguments, std::string_view option) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option)) {
            return std::string(argument.substr(option.size()));
        }
    }
    return {};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
    const std::span arguments(*values, *count);
    const std::string name = optionValue(arguments, "--target=");
    for (const etscope::test::FuzzTarget& target : etscope::test::allFuzzTargets()) {
        if (name.empty()) {
            fmt::print("{}\n", target.name);
        } else if (target.name == name) {
            chosenTarget = target;
        }
    }
    if (!chosenTarget.run) {
        fmt::print(stderr, "{}", name.empty() ? "" : "no such target; run without arguments for the list\n");
        std::exit(name.empty() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (const std::filesystem::path folder = optionValue(arguments, "--seed-into="); !folder.empty()) {
        int number = 0;
        for (const std::string& seed : chosenTarget.seeds()) {
            etscope::test::writeFile(folder / fmt::format("seed-{}", ++number), seed);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    chosenTarget.run({data, size});
    return 0;
} catch (const etscope::Error&) {
    return 0;
}
