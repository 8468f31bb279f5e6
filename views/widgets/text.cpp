#include "views/widgets/text.h"

#include <QFile>

#include "model/base/text/format.h"

namespace etscope {

QString pathText(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

std::filesystem::path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString durationText(FractionalTicks time, const TimeScale& scale) {
    return toQString(formatDuration(time, scale));
}

QString durationAndShare(FractionalTicks time, FractionalTicks whole, const TimeScale& scale) {
    return whole.count > 0 ? QString("%1 (%2)").arg(durationText(time, scale),
                                                    toQString(formatShare(time.count / whole.count)))
                           : durationText(time, scale);
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype kLongestUnwrapped = 90;
    constexpr qsizetype kLongest = 2000;
    if (text.isEmpty()) {
        return {};
    }
    const QString shown = text.size() > kLongest ? text.left(kLongest) + "…" : text;
    const QString wrapping = text.size() > kLongestUnwrapped ? "pre-wrap" : "pre";
    return QString("<p style='white-space:%1'>%2</p>").arg(wrapping, shown.toHtmlEscaped());
}

QString withoutMnemonics(QString text) {
    return text.replace("&", "&&");
}

}  // namespace etscope
