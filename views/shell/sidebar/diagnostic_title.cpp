#include "views/shell/sidebar/diagnostic_title.h"

#include <map>

#include "views/widgets/text.h"

namespace etscope {

QString diagnosticTitle(std::string_view code) {
    static const std::map<std::string_view, std::string_view> titles{
        {"program-mismatch", "The .pte is not the one that ran"},
        {"record-mismatch", "The ETRecord is from another export"},
        {"record-empty", "The ETRecord has no graph"},
        {"record-unmapped", "The ETRecord was saved too early"},
        {"log-unused", "The export log was not used"},
        {"text-mode-dump", "The ETDump was repaired"},
        {"preserved-op-on-cpu", "No backend took a preserved operator"},
        {"ambiguous-method", "The method of some runs is unclear"},
        {"unmatched-runs", "Some runs match no method"},
        {"no-operator-events", "Only whole runs were timed"},
        {"cold-first-run", "The first run is slow"},
        {"several-workloads", "Run times form two groups"},
        {"noisy-runs", "The device was busy"},
        {"inner-exceeds-call", "A backend's times do not add up"},
        {"tick-assumed", "The clock's unit is a guess"},
        {"mixed-ticks", "The clocks may differ"},
        {"timer-wrap", "A timer overflow was corrected"},
        {"clock-stopped", "All times are zero"},
        {"clock-backwards", "The clock ran backwards"},
        {"tensor-logging", "Logging tensors slowed the runs"},
        {"no-debug-buffer", "Tensor values are missing"},
        {"tensors-left-out", "Too many tensors to list"},
        {"non-finite", "NaN or infinity in a tensor"},
        {"test-cases-in-order", "Test cases were paired by order"},
        {"eager-accuracy", "Accuracy against eager PyTorch"},
        {"eager-unpaired", "Some layers were not compared"},
        {"references-unread", "Expected outputs are unreadable"},
    };
    if (const auto title = titles.find(code); title != titles.end()) {
        return toQString(title->second);
    }
    const QString words = toQString(code).replace('-', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

}  // namespace etscope
