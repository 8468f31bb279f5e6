#include "views/widgets/text_fit.h"

#include <QFontMetrics>
#include <algorithm>
#include <numeric>
#include <utility>

namespace etscope {
namespace {

/// At least one character, and never half of one. It measures little more of the text than that.
qsizetype longestFittingStart(const QString& text, const FitsLine& fits) {
    constexpr qsizetype kUsualLine = 128;
    qsizetype fitting = std::min<qsizetype>(text.size(), 1);
    qsizetype tooLong = std::min(text.size(), kUsualLine);
    while (fitting < tooLong && fits(text.left(tooLong))) {
        fitting = std::exchange(tooLong, std::min(text.size(), 2 * tooLong));
    }
    while (tooLong - fitting > 1) {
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
    if (limit == text.size()) {
        return limit;
    }
    // A name stays whole if a line of its own would hold it.
    if (const qsizetype space = lastBreak(text, limit, {});
        space > 0 && fits(text.mid(space + 1).section(' ', 0, 0))) {
        return space;
    }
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
    constexpr qsizetype kLongestParagraph = 600;
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        QString rest =
            paragraph.size() > kLongestParagraph ? paragraph.left(kLongestParagraph) + "…" : paragraph;
        do {
            const qsizetype end = endOfLine(rest, fits);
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
