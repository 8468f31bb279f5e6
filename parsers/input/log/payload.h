// One run of base64 in a log, decoded as its lines arrive.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace etscope {

class Payload {
public:
    /// A quoted payload ends at its closing quote; a bare one when it has the size that the dump declares.
    Payload(bool quoted, std::size_t line) : quoted_(quoted), line_(line) {}

    /// Decodes from the start of `text`, passing over blanks and backslashes. Gives what follows the payload.
    std::string_view feed(std::string_view text);

    /// No later line can add to it.
    bool ended() const { return ended_; }
    bool quoted() const { return quoted_; }
    std::size_t line() const { return line_; }
    std::string& bytes() { return bytes_; }

private:
    void addDigit(std::uint32_t digit);

    bool quoted_;
    std::size_t line_;
    bool ended_ = false;
    std::string bytes_;
    std::optional<std::size_t> declaredSize_;
    std::uint32_t pending_ = 0;
    int pendingBits_ = 0;
};

/// How many base64 digits `text` begins with.
std::size_t leadingBase64(std::string_view text);

/// A wrapped line from where its base64 starts, without the time stamp or tag that a logger put before it.
std::string_view withoutLinePrefix(std::string_view line);

}  // namespace etscope
