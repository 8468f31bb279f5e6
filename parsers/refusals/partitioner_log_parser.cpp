#include "parsers/refusals/partitioner_log_parser.h"

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "parsers/input/content_kind.h"
#include "parsers/input_limits.h"
#include "parsers/refusals/logged_lines.h"
#include "parsers/refusals/refusal_list.h"

namespace etscope {

bool isPartitionerLog(Bytes text, const Progress& progress) {
    // Files of weights often begin with a long header of text, and are not worth reading through.
    const Bytes middle = asBytes(asText(text).substr(text.size() / 2, kHeadBytes));
    return isRefusalList(text) || (looksLikeText(middle) && hasPartitionerLines(asText(text), progress));
}

PartitionerLog parsePartitionerLog(Bytes text, const Progress& progress) {
    constexpr std::size_t kLongestMessage = 400;
    PartitionerLog log;
    const RefusalSink add = [&](LoggedRefusal refusal) {
        progress.stopIfCancelled();
        if (log.size() == limits::kLoggedRefusals) {
            throw FormatError(fmt::format("it is over the limit of {} reasons; log one export only",
                                          limits::kLoggedRefusals));
        }
        refusal.backend = shortened(validUtf8(refusal.backend), kLongestMessage);
        refusal.message = shortened(validUtf8(refusal.message), kLongestMessage);
        log.push_back(std::move(refusal));
    };
    if (isRefusalList(text)) {
        readRefusalList(text, add);
    } else {
        readPartitionerLines(asText(text), add);
    }
    return log;
}

}  // namespace etscope
