#include "views/theme/appearance.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>
#include <QToolTip>

#include "views/theme/colors.h"
#include "views/theme/flat_style.h"
#include "views/theme/icons.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

constexpr const char* kAppearanceKey = "window/appearance";

struct Scheme {
    QRgb window;
    QRgb base;
    QRgb button;
    QRgb text;
    QRgb accent;
    QRgb link;
};

constexpr Scheme kLightScheme{0xf3f4f6, 0xffffff, 0xf8f9fa, 0x1c2128, 0x2f6fd0, 0x1a5fc4};
constexpr Scheme kDarkScheme{0x272b32, 0x1c1f24, 0x353a43, 0xe2e5ea, 0x3f7fdc, 0x7db4ff};

QPalette paletteOf(const Scheme& scheme) {
    const QColor text(scheme.text);
    const QColor base(scheme.base);
    QPalette palette{QColor(scheme.button), QColor(scheme.window)};
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(text, base, 0.58));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, blend(base, text, 0.03));
    palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.34));
    palette.setColor(QPalette::Highlight, scheme.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, scheme.link);
    palette.setColor(QPalette::LinkVisited, scheme.link);
    return palette;
}

void applyAppearance(Appearance appearance) {
    if (appearance == Appearance::System) {
        // An empty palette brings back the system's.
        QApplication::setPalette({});
        appearance = isDarkTheme() ? Appearance::Dark : Appearance::Light;
    }
    const Scheme& scheme = appearance == Appearance::Dark ? kDarkScheme : kLightScheme;
    QPalette palette = paletteOf(scheme);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);

    // Chosen rows are only tinted, so that the bars in them keep their colours.
    palette.setColor(QPalette::Highlight, blend(scheme.base, scheme.accent, 0.26));
    palette.setColor(QPalette::HighlightedText, scheme.text);
    QApplication::setPalette(palette, "QAbstractItemView");
}

}  // namespace

void installTheme() {
    QApplication::setStyle(new FlatStyle);
    QApplication::setWindowIcon(applicationIcon());
    applyAppearance(rememberedAppearance());
}

Appearance rememberedAppearance() {
    const QString name = QSettings().value(kAppearanceKey).toString();
    return enumNamed<Appearance>(name.toStdString()).value_or(Appearance::System);
}

void setAppearance(Appearance appearance) {
    QSettings().setValue(kAppearanceKey, toQString(nameOf(appearance)));
    applyAppearance(appearance);
}

}  // namespace etscope
