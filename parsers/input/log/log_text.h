// The text of a log with the marks of terminals taken out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace etscope {

/// Splits at LF, CR LF or CR. Drops colour codes, and zero bytes, which turns UTF-16 into the ASCII it holds.
class LogLines {
public:
    explicit LogLines(std::string_view text) : rest_(text) {}

    /// Valid until the next call.
    std::optional<std::string_view> next();

    /// Of the last line, from 1.
    std::size_t number() const { return number_; }
    std::size_t bytesLeft() const { return rest_.size(); }

private:
    std::string_view rest_;
    std::string cleaned_;
    std::size_t number_ = 0;
};

/// Finds a phrase in consecutive lines, even when it is wrapped and each line begins with a time stamp.
class WrappedPhrase {
public:
    /// White space and `=` in the lines are ignored, so `phrase` has none.
    explicit WrappedPhrase(std::string_view phrase) : phrase_(phrase) {}

    bool endsIn(std::string_view line);

private:
    std::string_view phrase_;
    /// How much of the phrase the earlier lines ended with.
    std::size_t matched_ = 0;
    bool skippedLine_ = false;
    std::string packed_;
};

}  // namespace etscope
