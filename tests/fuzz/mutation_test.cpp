// A few seeded mutations of each fuzz target's seeds, so that every test run looks for crashes.
#include <array>
#include <random>
#include <string>

#include "model/base/error.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/catch.h"

namespace etscope::test {
namespace {

std::string mutated(std::string input, std::mt19937& random) {
    using namespace std::string_view_literals;
    constexpr std::array kExtremes{
        "\0\0\0\0"sv, "\xFF\xFF\xFF\xFF"sv, "\xFF\xFF\xFF\x7F"sv, "\0\0\0\x80"sv, "null"sv, "-999"sv};
    for (auto changes = 1 + random() % 4; changes > 0 && !input.empty(); --changes) {
        // Tables and headers crowd the start of a file, and weights fill the rest.
        const std::size_t at = random() % (1 + random() % input.size());
        const std::size_t other = random() % input.size();
        const auto kind = random() % 16;
        if (kind == 0) {
            input.resize(other);
        } else if (kind == 1) {
            input.erase(at, other % 16);
        } else if (kind < 5) {
            input.replace(at / 4 * 4, 4, input.substr(other / 4 * 4, 4));
        } else if (kind < 9) {
            input.replace(at / 4 * 4, 4, kExtremes[other % kExtremes.size()]);
        } else {
            input[at] = static_cast<char>(input[at] ^ 1 << other % 8);
        }
    }
    return input;
}

TEST_CASE("Mutated input is read, or refused with an Error", "[mutation]") {
    const FuzzTarget target = GENERATE(from_range(allFuzzTargets()));
    const std::vector<std::string> seeds = target.seeds();
    INFO(target.name);
    REQUIRE_FALSE(seeds.empty());
    for (const std::string& seed : seeds) {
        REQUIRE_NOTHROW(target.run(asBytes(seed)));
    }

    // The targets that read many large files at a time get fewer turns.
    const std::size_t turns =
        target.name == "loader" || target.name == "record" || target.name.ends_with("session") ? 40 : 200;
    std::mt19937 random(4);
    for (std::size_t turn = 0; turn < turns; ++turn) {
        const std::string input = mutated(seeds[turn % seeds.size()], random);
        INFO("turn " << turn);
        try {
            target.run(asBytes(input));
        } catch (const Error& refusal) {
            CHECK(*refusal.what() != '\0');
        }
    }
}

}  // namespace
}  // namespace etscope::test
