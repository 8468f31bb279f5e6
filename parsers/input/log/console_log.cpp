#include "parsers/input/log/console_log.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "parsers/dump/dump_frame.h"
#include "parsers/input/content_kind.h"
#include "parsers/input/log/log_text.h"
#include "parsers/input/log/payload.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

/// Text that shows where a payload starts, `shift` characters from the text's own start.
struct PayloadMark {
    std::string_view text;
    std::ptrdiff_t shift = 0;
    bool quoted = false;
};

constexpr std::array<PayloadMark, 4> kPayloadMarks{{
    {"echo \"", 6, true},
    {"<<<\"", 4, true},
    // The identifier ED00 as base64, with a size prefix before it and without.
    {"AABFRDAw", -8, false},
    {"AEVEMD", -4, false},
}};

struct PayloadStart {
    std::size_t at = 0;
    bool quoted = false;
};

std::optional<PayloadStart> findPayload(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        for (const PayloadMark& mark : kPayloadMarks) {
            const std::ptrdiff_t start = static_cast<std::ptrdiff_t>(at) + mark.shift;
            if (line[at] == mark.text.front() && start >= 0 && line.substr(at).starts_with(mark.text)) {
                return PayloadStart{static_cast<std::size_t>(start), mark.quoted};
            }
        }
    }
    return std::nullopt;
}

class LogReader {
public:
    void readLine(std::string_view line, std::size_t number) {
        number_ = number;
        if (open_) {
            line = continuePayload(*open_, line);
        }
        while (const std::optional<PayloadStart> start = findPayload(line)) {
            readWords(line.substr(0, start->at));
            closePayload();
            unnamed_.clear();
            line = feed(open_.emplace(start->quoted, number), line.substr(start->at));
        }
        readWords(line);
    }

    ConsoleLog finish() {
        closePayload();
        return std::move(log_);
    }

private:
    std::string_view continuePayload(Payload& payload, std::string_view line) {
        const std::optional<PayloadStart> start = findPayload(line);
        // In release 0.6 the dump begins on the line after the quote. Tensors may hold any bytes.
        const bool ownContent = payload.quoted() && !looksLikeDump(asBytes(payload.bytes()));
        if (start && (start->quoted || !ownContent)) {
            closePayload();
            return line;
        }
        const std::string_view content = withoutLinePrefix(line);
        const std::string_view rest = feed(payload, content);
        // A line that ends a bare dump may be no part of it.
        return open_ || content.size() > kLongestSentence ? rest : line;
    }

    std::string_view feed(Payload& payload, std::string_view text) {
        const std::string_view rest = payload.feed(text);
        if (payload.ended()) {
            closePayload();
        }
        return rest;
    }

    /// Text outside payloads.
    void readWords(std::string_view words) {
        words = words.substr(words.size() - std::min(words.size(), kLongestSentence));
        if (cycles_.endsIn(words)) {
            log_.statedTick = TimeUnit::Cycles;
        }
        if (bufferTarget_.endsIn(words) && !unnamed_.empty()) {
            log_.debugBuffers.push_back(std::exchange(unnamed_, {}));
        }
        if (dumpTarget_.endsIn(words) && !std::exchange(dumpSeen_, false)) {
            addFault(number_, "the start of the dump is missing");
        }
        checkDumpLimit(log_.dumps.size() + log_.debugBuffers.size() + log_.faults.size(), limits::kDumps,
                       "dumps in one log");
    }

    void closePayload() {
        if (!open_) {
            return;
        }
        Payload payload = std::move(*open_);
        open_.reset();
        std::string& bytes = payload.bytes();
        dumpSeen_ = looksLikeDump(asBytes(bytes));
        if (!dumpSeen_) {
            unnamed_ = std::move(bytes);
            return;
        }
        const std::size_t size = declaredDumpSize(asBytes(bytes)).value_or(bytes.size());
        if (bytes.size() < size) {
            addFault(payload.line(),
                     fmt::format("the dump is truncated: it has {} of its {} bytes", bytes.size(), size));
        } else if (bytes.find_first_not_of('\0', size) != std::string::npos) {
            addFault(payload.line(), "other output is mixed into the dump");
        } else {
            log_.dumps.push_back(std::move(bytes));
        }
    }

    void addFault(std::size_t line, std::string_view cause) {
        log_.faults.push_back(fmt::format("line {}: {}; capture the console again, to a file", line, cause));
    }

    static constexpr std::size_t kLongestSentence = 4096;

    ConsoleLog log_;
    std::size_t number_ = 0;
    std::optional<Payload> open_;
    /// The last payload, if it was no dump. The command after it says whether it is a debug buffer.
    std::string unnamed_;
    bool dumpSeen_ = false;
    WrappedPhrase cycles_{"--source_time_scalecycles"};
    WrappedPhrase bufferTarget_{">debug_buffer.bin"};
    WrappedPhrase dumpTarget_{">etdump.bin"};
};

}  // namespace

ConsoleLog parseConsoleLog(Bytes text, const Progress& progress) {
    constexpr std::size_t kBytesPerReport = limits::kMiB;
    LogLines lines(asText(text));
    LogReader reader;
    std::size_t reported = 0;
    while (const std::optional<std::string_view> line = lines.next()) {
        reader.readLine(*line, lines.number());
        if (const std::size_t done = text.size() - lines.bytesLeft(); done - reported >= kBytesPerReport) {
            progress.report("Reading the log", static_cast<double>(done) / static_cast<double>(text.size()));
            reported = done;
        }
    }
    return reader.finish();
}

bool mayHoldDump(Bytes text) {
    // Files of weights often begin with a long header of text.
    const Bytes half = text.subspan(text.size() / 2);
    const Bytes middle = half.first(std::min(half.size(), kHeadBytes));
    if (!looksLikeText(middle)) {
        return false;
    }
    // Each begins with a rare character, which keeps the search fast.
    constexpr std::array kHints{"FRDAw", "VEMD", ">etdump", "#[RUN", "#---"};
    const bool wide = asText(middle).find('\0') != std::string_view::npos;
    return wide || std::any_of(kHints.begin(), kHints.end(), [text](std::string_view hint) {
               return asText(text).find(hint) != std::string_view::npos;
           });
}

}  // namespace etscope
