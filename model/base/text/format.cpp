#include "model/base/text/format.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace etscope {
namespace {

std::string withThousands(std::string digits) {
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return digits;
}

/// The value below which rounding to three digits stays under 1000.
constexpr double kRoundsToThousand = 999.5;

TimeUnit suitableUnit(FractionalTicks ticks, const TimeScale& scale) {
    if (scale.unit || scale.displayUnit() == TimeUnit::Cycles) {
        return scale.displayUnit();
    }
    for (const TimeUnit unit : {TimeUnit::Nanoseconds, TimeUnit::Microseconds, TimeUnit::Milliseconds}) {
        if (std::abs(scale.convert(ticks, unit)) < kRoundsToThousand) {
            return unit;
        }
    }
    return TimeUnit::Seconds;
}

}  // namespace

std::string formatNumber(double value) {
    const double size = std::abs(value);
    if (size == 0) {
        return "0";
    }
    if (!std::isfinite(value) || size < 1e-6 || size >= 1e15) {
        return fmt::format("{:.3g}", value);
    }
    // Digits are counted after rounding, so that 9.996 gives 10.0.
    const int decimals = 2 - static_cast<int>(std::floor(std::log10(size * 1000 / kRoundsToThousand)));
    return decimals > 0 ? fmt::format("{:.{}f}", value, decimals)
                        : withThousands(fmt::format("{:.0f}", value));
}

std::string formatCount(std::int64_t count) {
    return withThousands(std::to_string(count));
}

std::string formatCount(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string formatLargeCount(std::int64_t count) {
    if (count < 1000) {
        return std::to_string(count);
    }
    double size = static_cast<double>(count) / 1000;
    for (const char* prefix : {"k", "M", "G"}) {
        if (size < kRoundsToThousand) {
            return fmt::format("{} {}", formatNumber(size), prefix);
        }
        size /= 1000;
    }
    return formatNumber(size) + " T";
}

std::string formatDuration(FractionalTicks ticks, const TimeScale& scale) {
    if (ticks.count == 0) {
        return "0";
    }
    const TimeUnit unit = suitableUnit(ticks, scale);
    return fmt::format("{} {}", formatNumber(scale.convert(ticks, unit)),
                       unit == TimeUnit::Microseconds ? "µs" : nameOf(unit));
}

std::string formatShare(double fraction) {
    if (fraction > 0 && fraction < 0.0005) {
        return "<0.1%";
    }
    const std::string percent = fmt::format("{:.1f}", fraction * 100);
    return (percent == "100.0" ? "100" : percent) + "%";
}

std::string formatChange(double fraction) {
    return std::abs(fraction) < 0.0005 ? "0.0%" : fmt::format("{:+.1f}%", fraction * 100);
}

std::string formatBytes(std::int64_t bytes) {
    auto size = static_cast<double>(bytes);
    if (std::abs(size) < 1024) {
        return fmt::format("{} B", bytes);
    }
    for (const char* unit : {"KiB", "MiB"}) {
        size /= 1024;
        if (std::abs(size) < 1024) {
            return fmt::format("{} {}", formatNumber(size), unit);
        }
    }
    return fmt::format("{} GiB", formatNumber(size / 1024));
}

std::string backendTitle(std::string_view backendId) {
    using Title = std::pair<std::string_view, std::string_view>;
    constexpr std::array kTitles{Title{"Xnnpack", "XNNPACK"}, Title{"CoreML", "Core ML"},
                                 Title{"Qnn", "QNN"},         Title{"EthosU", "Ethos-U"},
                                 Title{"Vgf", "VGF"},         Title{"Openvino", "OpenVINO"}};
    constexpr std::string_view kSuffix = "Backend";
    if (backendId.size() > kSuffix.size() && backendId.ends_with(kSuffix)) {
        backendId.remove_suffix(kSuffix.size());
    }
    const auto* const title = std::ranges::find(kTitles, backendId, &Title::first);
    return std::string(title == kTitles.end() ? backendId : title->second);
}

std::string_view shortOperatorTitle(std::string_view name) {
    name = name.substr(0, name.find(" ("));
    if (const std::size_t colons = name.rfind("::"); colons != std::string_view::npos) {
        name.remove_prefix(colons + 2);
    } else if (std::ranges::count(name, '.') == 2) {
        name.remove_prefix(name.find('.') + 1);
    } else {
        return name;
    }
    return name.substr(0, name.find('.'));
}

std::string briefShapes(std::string_view shapes, int outputs) {
    std::string brief = briefShapes(shapes);
    // A shortened list may have lost where the outputs begin.
    if (outputs > 0 && outputs <= std::ranges::count(shapes, ' ') && (outputs == 1 || brief == shapes)) {
        std::size_t space = brief.size();
        for (int output = 0; output < outputs; ++output) {
            space = brief.rfind(' ', space - 1);
        }
        brief.insert(space, " →");
    }
    return brief;
}

std::string briefShapes(std::string_view shapes) {
    constexpr std::size_t kLongest = 44;
    constexpr std::size_t kRoomForCount = 9;
    if (shapes.size() <= kLongest || std::ranges::count(shapes, ' ') < 2) {
        return std::string(shapes);
    }
    const std::size_t last = shapes.rfind(' ');
    std::size_t end = shapes.find(' ');
    const auto fitsUpTo = [&](std::size_t next) {
        return next + kRoomForCount + shapes.size() - last <= kLongest;
    };
    while (fitsUpTo(shapes.find(' ', end + 1))) {
        end = shapes.find(' ', end + 1);
    }
    return fmt::format("{} ({} more){}", shapes.substr(0, end),
                       std::ranges::count(shapes.substr(end, last - end), ' '), shapes.substr(last));
}

std::string briefHash(std::string_view name) {
    constexpr std::size_t kShortestHash = 32;
    const bool isHash =
        name.size() >= kShortestHash && name.find_first_not_of("0123456789abcdef") == name.npos;
    return std::string(isHash ? name.substr(0, 12) : name);
}

std::string moduleTitle(std::string_view path) {
    return std::string(path.empty() ? "(root)" : path);
}

std::string_view withoutFolders(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string moduleTitleBelow(std::string_view parent, std::string_view path) {
    if (parent.empty() || !path.starts_with(fmt::format("{}.", parent))) {
        return moduleTitle(path);
    }
    std::size_t start = parent.size() + 1;
    while (start > 0 && path.find_first_not_of("0123456789*.", start) == std::string_view::npos) {
        const std::size_t dot = start > 1 ? path.rfind('.', start - 2) : std::string_view::npos;
        start = dot == std::string_view::npos ? 0 : dot + 1;
    }
    return std::string(path.substr(start));
}

}  // namespace etscope
