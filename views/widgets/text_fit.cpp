#include "views/widgets/text_fit.h"

#include <QFontMetrics>
#include <algorithm>
#include <numeric>

namespace etscope {
namespace {

/// Of a text that does not fit whole. At least one character, and never half of one.
qsizetype longestFittingStart(const QString& text, const FitsLine& fits) {
    qsizetype fitting = 1;
    for (qsizetype tooLong = text.size(); tooLong - fitting > 1;) {
        const qsizetype tried = std::midpoint(fitting, tooLong);
        (fits(text.left(tried)) ? fitting : tooLong) = tried;
    }
    if (fitting < text.size() && text[fitting].isLowSurrogate()) {
        return fitting > 1 ? fitting - 1 : 2;
    }
    return fitting;
}

/// The last position up to `limit` that is beside a space or follows one of `marks`. 0 if there is none.
qsizetype lastBreak(const QString& text, qsizetype limit, QStringView marks) {
    for (qsizetype end = std::min(limit, text.size() - 1); end > 1; --end) {
        const QChar before = text[end - 1];
        const bool isInNumber = text[end - 2].isDigit() && text[end].isDigit();
        if (text[end] == ' ' || (marks.contains(before) && text[end] != before && !isInNumber)) {
            return end;
        }
    }
    return 0;
}

qsizetype endOfLine(const QString& text, const FitsLine& fits) {
    const qsizetype limit = longestFittingStart(text, fits);
    for (const QStringView marks : {QStringView(u"./|:"), QStringView(u"_-")}) {
        if (const qsizetype end = lastBreak(text, limit, marks); end > 0) {
            return end;
        }
    }
    return limit;
}

}  // namespace

FitsLine withinWidth(const QFontMetrics& metrics, int width) {
    return [metrics, width](const QString& text) { return metrics.horizontalAdvance(text) <= width; };
}

QStringList wrapText(const QString& text, const FitsLine& fits) {
    QStringList lines;
    for (QString rest : text.split('\n')) {
        do {
            const qsizetype end = rest.isEmpty() || fits(rest) ? rest.size() : endOfLine(rest, fits);
            lines += rest.left(end);
            rest = rest.mid(end).trimmed();
        } while (!rest.isEmpty());
    }
    return lines;
}

QString leadingWords(const QString& text, const FitsLine& fits) {
    if (fits(text)) {
        return text;
    }
    const qsizetype limit =
        longestFittingStart(text, [&](const QString& start) { return fits(start + "…"); });
    const qsizetype end = lastBreak(text, limit, u"._");
    return end > 0 ? text.left(end) + "…" : QString();
}

}  // namespace etscope
