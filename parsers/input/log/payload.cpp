#include "parsers/input/log/payload.h"

#include <array>

#include "parsers/dump/dump_frame.h"

namespace etscope {
namespace {

constexpr std::uint8_t kNoDigit = 0xFF;
constexpr std::string_view kPayloadBlanks = " \t\\";

constexpr std::array<std::uint8_t, 256> kBase64Digits = [] {
    constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> digits{};
    digits.fill(kNoDigit);
    for (std::size_t i = 0; i < kAlphabet.size(); ++i) {
        digits[static_cast<std::uint8_t>(kAlphabet[i])] = static_cast<std::uint8_t>(i);
    }
    return digits;
}();

std::uint8_t base64Digit(char c) {
    return kBase64Digits[static_cast<std::uint8_t>(c)];
}

}  // namespace

std::string_view Payload::feed(std::string_view text) {
    std::size_t at = 0;
    for (; at < text.size() && !ended_; ++at) {
        if (const std::uint8_t digit = base64Digit(text[at]); digit != kNoDigit) {
            addDigit(digit);
        } else if (kPayloadBlanks.find(text[at]) == std::string_view::npos) {
            ended_ = true;
            break;
        }
    }
    return text.substr(at);
}

void Payload::addDigit(std::uint32_t digit) {
    constexpr std::size_t kDumpHeadBytes = 12;
    pending_ = (pending_ & 0xFF) << 6 | digit;
    pendingBits_ += 6;
    if (pendingBits_ < 8) {
        return;
    }
    pendingBits_ -= 8;
    bytes_.push_back(static_cast<char>(pending_ >> pendingBits_));
    if (!quoted_ && bytes_.size() == kDumpHeadBytes) {
        declaredSize_ = declaredDumpSize(asBytes(bytes_));
    }
    ended_ = bytes_.size() == declaredSize_;
}

std::size_t leadingBase64(std::string_view text) {
    std::size_t count = 0;
    while (count < text.size() && base64Digit(text[count]) != kNoDigit) {
        ++count;
    }
    return count;
}

std::string_view withoutLinePrefix(std::string_view line) {
    const std::size_t quote = line.find('"');
    const std::size_t end =
        quote != std::string_view::npos ? quote : line.find_last_not_of(kPayloadBlanks) + 1;
    std::size_t start = end;
    while (start > 0 && line[start - 1] == '=') {
        --start;
    }
    while (start > 0 && base64Digit(line[start - 1]) != kNoDigit) {
        --start;
    }
    // On a line that holds nothing else, the end of `12:00:01.250Z` would pass for base64.
    constexpr std::size_t kLongestStampField = 10;
    const bool endOfStamp = start > 0 && (line[start - 1] == ':' || line[start - 1] == '.') &&
                            quote == std::string_view::npos && start < end &&
                            end - start <= kLongestStampField && line[start] >= '0' && line[start] <= '9';
    return line.substr(endOfStamp ? end : start);
}

}  // namespace etscope
