#include "views/widgets/text.h"

#include "model/base/text/format.h"

namespace etscope {
namespace {

/// The low surrogates, which no text holds on their own.
constexpr int kKeptBytes = 0xDC00;

}  // namespace

QString pathText(const std::filesystem::path& path) {
    QStringList names;
    for (const QByteArray& name : QByteArray::fromStdString(path.string()).split('/')) {
        QString text = QString::fromUtf8(name);
        if (text.toUtf8() != name) {
            text.clear();
            for (const char byte : name) {
                const auto value = static_cast<unsigned char>(byte);
                text += QChar(value < 0x80 ? value : kKeptBytes + value);
            }
        }
        names += text;
    }
    return names.join('/');
}

std::filesystem::path toPath(const QString& text) {
    std::string bytes;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar unit = text[at];
        if (unit.isLowSurrogate()) {
            bytes += static_cast<char>(unit.cell());
        } else if (unit.isHighSurrogate()) {
            bytes += text.mid(at++, 2).toStdString();
        } else {
            bytes += QString(unit).toStdString();
        }
    }
    return bytes;
}

QStringList localPaths(const QList<QUrl>& urls) {
    QStringList paths;
    for (const QUrl& url : urls) {
        if (url.isLocalFile()) {
            // toLocalFile() knows Windows' drives, but loses the bytes of a name that is not UTF-8.
            const QByteArray bytes = QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1());
            paths += bytes.isValidUtf8() ? url.toLocalFile() : pathText(bytes.toStdString());
        }
    }
    return paths;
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
