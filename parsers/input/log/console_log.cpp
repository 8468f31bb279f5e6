#include "parsers/input/log/console_log.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "parsers/dump/dump_frame.h"
#include "parsers/input/content_kind.h"
#include "parsers/input/log/log_text.h"
#include "parsers/input/log/payload.h"
#include "parsers/input_limits.h"

namespace etscope {
namespace {

/// A quoted payload follows its mark. A bare one holds it, after `lead` characters.
struct PayloadMark {
    std::string_view text;
    bool quoted = false;
    std::size_t lead = 0;
};

constexpr std::array<PayloadMark, 4> kPayloadMarks{{
    {.text = "echo \"", .quoted = true},
    {.text = "<<<\"", .quoted = true},
    // The identifier ED00 as base64, with a size prefix before it and without.
    {.text = "AABFRDAw", .lead = 8},
    {.text = "AEVEMD", .lead = 4},
}};

struct PayloadStart {
    std::size_t at = 0;
    bool quoted = false;
};

std::optional<PayloadStart> findPayload(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        for (const PayloadMark& mark : kPayloadMarks) {
            if (line[at] != mark.text.front() || !line.substr(at).starts_with(mark.text)) {
                continue;
            }
            if (mark.quoted) {
                return PayloadStart{at + mark.text.size(), true};
            }
            if (at >= mark.lead && leadingBase64(line.substr(at - mark.lead, mark.lead)) == mark.lead) {
                return PayloadStart{at - mark.lead, false};
            }
        }
    }
    return std::nullopt;
}

class LogReader {
public:
    void readLine(std::string_view line, std::size_t number) {
        constexpr std::size_t kLongerThanWords = 32;
        number_ = number;
        if (open_) {
            line = continuePayload(*open_, line);
        } else if (leadingBase64(withoutLinePrefix(line)) >= kLongerThanWords) {
            unclaimedBase64_ = true;
        }
        while (const std::optional<PayloadStart> start = findPayload(line)) {
            readWords(line.substr(0, start->at));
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
        const bool quoted = payload.quoted();
        const std::string_view rest = feed(payload, withoutLinePrefix(line));
        // Nothing marks the end of a bare dump, so the line may be no part of it.
        return quoted ? rest : line;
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
        if (cycles_.endsIn(words)) {
            log_.statedTick = TimeUnit::Cycles;
        }
        if (bufferTarget_.endsIn(words) && !unnamed_.empty()) {
            log_.debugBuffers.push_back(std::exchange(unnamed_, {}));
        }
        if (dumpTarget_.endsIn(words) && std::exchange(unclaimedBase64_, false)) {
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
        unclaimedBase64_ = false;
        if (!looksLikeDump(asBytes(bytes))) {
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

    ConsoleLog log_;
    std::size_t number_ = 0;
    std::optional<Payload> open_;
    /// The last payload, if it was no dump. The command after it says whether it is a debug buffer.
    std::string unnamed_;
    /// Since the last payload there was base64 that began with no mark, as when scroll-back ran out.
    bool unclaimedBase64_ = false;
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
    text = withoutLeadingZeros(text);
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
