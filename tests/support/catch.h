// One spelling for Catch2 2 and 3.
#pragma once

#include <string>

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

/// Ends the test on Windows, and prints why.
#ifdef _WIN32
#define LEAVE_OUT_ON_WINDOWS(reason)      \
    WARN("left out on Windows: " reason); \
    return
#else
#define LEAVE_OUT_ON_WINDOWS(reason) static_cast<void>(0)
#endif

/// Matches a string, or an exception's message, that holds `text`.
inline auto holds(const std::string& text) {
#if __has_include(<catch2/catch_all.hpp>)
    return Catch::Matchers::ContainsSubstring(text);
#else
    return Catch::Matchers::Contains(text);
#endif
}
