#include "model/base/text/escape.h"

#include "tests/support/catch.h"

namespace etscope {

TEST_CASE("each byte that is not UTF-8 becomes one replacement mark", "[base]") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, valid] = GENERATE(
        Case{"", ""}, Case{"plain", "plain"}, Case{"µ≤\U0001F600", "µ≤\U0001F600"},
        Case{std::string("a\0b", 3), "a\uFFFDb"}, Case{std::string("µ\0", 3), "µ\uFFFD"},
        // A lone continuation, a cut character, an overlong one, a surrogate, and one past the last.
        Case{"\x80z", "\uFFFDz"}, Case{"z\xE2\x89", "z\uFFFD\uFFFD"}, Case{"\xC0\xAF", "\uFFFD\uFFFD"},
        Case{"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"}, Case{"\xF4\x90\x80\x80", "\uFFFD\uFFFD\uFFFD\uFFFD"});
    CHECK(validUtf8(text) == valid);
    CHECK(printable(text) == valid);
    CHECK(isValidUtf8(text) == (text == valid));
}

TEST_CASE("text is cut and lowered by whole characters", "[base]") {
    CHECK(shortened("µ≤abc", 3) == "µ≤…");
    CHECK(shortened("\xFF≤abc", 3) == "\uFFFD≤…");
    CHECK(shortened("µ≤a", 3) == "µ≤a");
    CHECK(lowerCase("Conv2D @[É") == "conv2d @[É");
}

}  // namespace etscope
