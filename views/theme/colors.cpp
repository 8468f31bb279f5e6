#include "views/theme/colors.h"

#include <QGuiApplication>
#include <QPalette>
#include <array>

namespace etscope {
namespace {

struct Hue {
    QRgb light;
    QRgb dark;

    QColor color() const { return QColor::fromRgb(isDarkTheme() ? dark : light); }
};

constexpr Hue kBlue{0x0072b2, 0x3d9bdc};
constexpr Hue kOrange{0xe69f00, 0xe8a82a};
constexpr Hue kGreen{0x009e73, 0x23b58c};
constexpr Hue kPink{0xcc79a7, 0xd48ab4};
constexpr Hue kSky{0x56b4e9, 0x8fd0f5};
constexpr Hue kVermilion{0xd55e00, 0xea7a33};
constexpr Hue kOlive{0x999933, 0xcfc654};
constexpr Hue kWine{0x882255, 0xb5527f};
constexpr Hue kGrey{0x9a9ea5, 0x7c828b};
constexpr Hue kViolet{0x7a72c4, 0x968fdc};

}  // namespace

bool isDarkTheme() {
    const QPalette palette = QGuiApplication::palette();
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor backendColor(std::string_view backendId) {
    struct Known {
        std::string_view prefix;
        Hue hue;
    };
    constexpr std::array kKnown{Known{"Xnnpack", kBlue}, Known{"Vulkan", kGreen},     Known{"CoreML", kPink},
                                Known{"Qnn", kSky},      Known{"EthosU", kVermilion}, Known{"Vgf", kOlive}};
    for (const Known& known : kKnown) {
        if (backendId.starts_with(known.prefix)) {
            return known.hue.color();
        }
    }
    return kWine.color();
}

QColor kernelColor() {
    return kOrange.color();
}

QColor overheadColor() {
    return kGrey.color();
}

QColor operatorColor(OperatorKind kind, std::string_view backendId) {
    if (kind == OperatorKind::Kernel) {
        return kernelColor();
    }
    return kind == OperatorKind::Overhead ? overheadColor() : backendColor(backendId);
}

QColor neutralColor() {
    return kViolet.color();
}

QColor seriesColor(std::size_t index) {
    constexpr std::array kSeries{kViolet, kGreen, kPink, kSky, kVermilion, kOlive, kWine};
    return kSeries[index % kSeries.size()].color();
}

QColor severityColor(Severity severity) {
    constexpr std::array kBySeverity{Hue{0xc62828, 0xff7b72}, Hue{0xb26a00, 0xe8b04a}, kBlue};
    return kBySeverity[static_cast<std::size_t>(severity)].color();
}

QColor mutedTextColor() {
    const QPalette palette = QGuiApplication::palette();
    return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.34);
}

QColor ruleColor() {
    const QPalette palette = QGuiApplication::palette();
    return blend(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.15);
}

QColor textColorOn(const QColor& background) {
    const int brightness =
        (299 * background.red() + 587 * background.green() + 114 * background.blue()) / 1000;
    return brightness > 125 ? Qt::black : Qt::white;
}

QColor blend(const QColor& from, const QColor& to, double amount) {
    const auto mix = [amount](int a, int b) { return qRound(a + (b - a) * amount); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

}  // namespace etscope
