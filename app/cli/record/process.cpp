#include "app/cli/record/process.h"

#include "app/cli/record/child_process.h"

namespace etscope {

ProcessResult runProcess(const ProcessRequest& request, const Progress& progress) {
    constexpr std::chrono::milliseconds kPollInterval(25);
    progress.stopIfCancelled();
    const std::unique_ptr<ChildProcess> child = startChildProcess(request);
    const auto start = std::chrono::steady_clock::now();
    ProcessResult result;
    std::size_t lineStart = 0;
    // The end of the output is no sign, since ssh and adb leave servers behind that keep it open.
    for (bool ended = false, more = false; !ended || more;) {
        if (!more) {
            child->wait(kPollInterval);
        }
        ended = ended || child->hasEnded(result);
        more = child->readOutput(result);
        for (std::size_t end = 0;
             request.onLine && (end = result.out.find('\n', lineStart)) != result.out.npos;
             lineStart = end + 1) {
            const std::string_view line = std::string_view(result.out).substr(lineStart, end - lineStart);
            request.onLine(line.substr(0, line.find_last_not_of('\r') + 1));
        }
        progress.stopIfCancelled();
        if (!ended && request.limit && std::chrono::steady_clock::now() - start > *request.limit) {
            child->stop();
        }
    }
    return result;
}

}  // namespace etscope
