// Text on its way to and from Qt. Names come from users' files, and must never be read as markup.
#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

#include "model/base/time_scale.h"

namespace etscope {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

QString durationText(FractionalTicks time, const TimeScale& scale);
/// `1.20 ms (34.5%)`.
QString durationAndShare(FractionalTicks time, FractionalTicks whole, const TimeScale& scale);

/// For rich text.
inline QString toHtml(std::string_view text) {
    return toQString(text).toHtmlEscaped();
}

/// A tooltip that shows `text` as it is, line breaks included. Empty for empty text.
QString plainToolTip(const QString& text);

/// For menus, buttons and tabs, where `&` would mark a shortcut.
QString withoutMnemonics(QString text);

}  // namespace etscope
