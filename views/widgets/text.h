// Text on its way to and from Qt. Names come from users' files, and must never be read as markup.
#pragma once

#include <QString>
#include <QStringList>
#include <QUrl>
#include <filesystem>
#include <string_view>

#include "model/base/time_scale.h"

namespace etscope {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// The bytes of a name that is not UTF-8 are kept as lone surrogates, which toPath() turns back. Qt's file
/// classes lose them, so reach the disk through std::filesystem.
QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);
/// pathText() of those that are files.
QStringList localPaths(const QList<QUrl>& urls);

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
