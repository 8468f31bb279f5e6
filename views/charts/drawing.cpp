#include "views/charts/drawing.h"

#include <QFontMetrics>
#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <algorithm>

#include "views/theme/colors.h"
#include "views/widgets/text_fit.h"

namespace etscope {
namespace {

constexpr int kLabelInset = 4;
/// A label cut to fewer characters than this says nothing.
constexpr int kShortestLabel = 6;
constexpr int kSwatchSize = 11;
constexpr int kSwatchGap = 5;
constexpr int kEntryGap = 16;

std::vector<QRect> legendCells(const Legend& legend, const QFontMetrics& metrics, int width) {
    std::vector<QRect> cells;
    QPoint at;
    for (const LegendEntry& entry : legend) {
        const int wanted = kSwatchSize + kSwatchGap + metrics.horizontalAdvance(entry.text) + 1;
        if (at.x() > 0 && at.x() + wanted > width) {
            at = {0, at.y() + metrics.height() + 2};
        }
        cells.emplace_back(at, QSize(std::min(wanted, width), metrics.height()));
        at.rx() += wanted + kEntryGap;
    }
    return cells;
}

/// For a box that none of its names fits. What tells `layers.4` from its neighbours is its index, `[4]`.
QString cutName(const QStringList& names, const QFontMetrics& metrics, int room) {
    constexpr int kShortestCut = 4;
    bool isIndex = false;
    if (const int index = names.front().section('.', -1).toInt(&isIndex); isIndex) {
        const QString text = QString("[%1]").arg(index);
        return metrics.horizontalAdvance(text) <= room ? text : QString();
    }
    const QString cut = metrics.elidedText(std::ranges::min(names, {}, &QString::size), Qt::ElideRight, room);
    return cut.size() >= kShortestCut ? cut : QString();
}

void drawSwatch(QPainter& painter, const LegendEntry& entry, QPoint left) {
    if (entry.dashed) {
        for (const int dash : {0, kSwatchSize / 2 + 2}) {
            painter.fillRect(left.x() + dash, left.y(), kSwatchSize / 2 - 1, 1, entry.fill.color);
        }
    } else {
        fillBox(painter, {left.x(), left.y() - kSwatchSize / 2, kSwatchSize, kSwatchSize}, entry.fill);
    }
}

}  // namespace

void fillBox(QPainter& painter, const QRect& box, const Fill& fill) {
    painter.fillRect(box, fill.color);
    if (fill.hatched && box.width() > 2) {
        // Away from the label's colour, so that the label stays legible.
        const QColor stripe = textColorOn(fill.color).lightness() < 128 ? Qt::white : Qt::black;
        painter.fillRect(box, QBrush(blend(fill.color, stripe, 0.55), Qt::BDiagPattern));
    }
}

bool labelBox(QPainter& painter, const QRect& box, const QStringList& choices, const QColor& background) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QRect room = box.adjusted(kLabelInset, 0, -kLabelInset, 0);
    if (choices.isEmpty() || room.width() < metrics.averageCharWidth()) {
        return false;
    }
    const FitsLine fits = withinWidth(metrics, room.width());
    const auto whole = std::ranges::find_if(choices, fits);
    const QString text = whole != choices.end() ? *whole : leadingWords(choices.back(), fits);
    if (whole == choices.end() && text.size() < kShortestLabel) {
        return false;
    }
    painter.setPen(textColorOn(background));
    painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine, text);
    return true;
}

QString labelArea(QPainter& painter, QRect box, const QStringList& names, const QString& figure,
                  const QColor& background) {
    constexpr double kSmallPrint = 0.8;
    const int line = painter.fontMetrics().height();
    if (std::min(box.width(), box.height()) < line - 1) {
        return {};
    }
    const auto anyFits = [&](int length) {
        return std::ranges::any_of(names, withinWidth(painter.fontMetrics(), length - 2 * kLabelInset));
    };
    painter.save();
    if (!anyFits(std::max(box.width(), box.height()))) {
        QFont small = painter.font();
        small.setPointSizeF(small.pointSizeF() * kSmallPrint);
        painter.setFont(small);
    }
    if (!anyFits(box.width()) && (anyFits(box.height()) || box.height() > 2 * box.width())) {
        painter.translate(box.topLeft() + QPoint((box.width() + line) / 2, 0));
        painter.rotate(90);
        box = {0, 0, box.height(), line};
    }
    const int room = box.width() - 2 * kLabelInset;
    const FitsLine fits = withinWidth(painter.fontMetrics(), room);
    const auto whole = std::ranges::find_if(names, fits);
    QString name = whole != names.end() ? *whole : cutName(names, painter.fontMetrics(), room);
    QString text = name;
    if (box.height() >= 2 * line + 2 && fits(figure)) {
        text += '\n' + figure;
    } else if (fits(name + " · " + figure)) {
        text += " · " + figure;
    }
    if (!name.isEmpty()) {
        const int spare = box.height() - painter.fontMetrics().size(0, text).height();
        painter.setPen(textColorOn(background));
        painter.drawText(box.adjusted(kLabelInset, std::clamp(spare / 2, 0, kLabelInset), 0, 0),
                         Qt::AlignLeft | Qt::AlignTop, text);
    }
    painter.restore();
    return name;
}

void outlineBox(QPainter& painter, const QRect& box) {
    const QPalette palette = QGuiApplication::palette();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(palette.text(), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box);
}

void ringPoint(QPainter& painter, QPointF point) {
    constexpr double kRadius = 6;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QGuiApplication::palette().text(), 2));
    painter.drawEllipse(point, kRadius, kRadius);
}

void addOnce(Legend& legend, const LegendEntry& entry) {
    if (std::ranges::count(legend, entry.text, &LegendEntry::text) == 0) {
        legend.push_back(entry);
    }
}

QString spokenLegend(const Legend& legend) {
    QStringList texts;
    for (const LegendEntry& entry : legend) {
        texts += entry.text;
    }
    return texts.join("; ");
}

int legendHeight(const Legend& legend, const QFontMetrics& metrics, int width) {
    return legend.empty() ? 0 : legendCells(legend, metrics, width).back().bottom() + 1;
}

void drawLegend(QPainter& painter, const Legend& legend, QPoint topLeft, int width) {
    const QFontMetrics metrics = painter.fontMetrics();
    const std::vector<QRect> cells = legendCells(legend, metrics, width);
    painter.setPen(QGuiApplication::palette().text().color());
    for (std::size_t entry = 0; entry < legend.size(); ++entry) {
        const QRect cell = cells[entry].translated(topLeft);
        const QRect text = cell.adjusted(kSwatchSize + kSwatchGap, 0, 0, 0);
        drawSwatch(painter, legend[entry], {cell.left(), cell.center().y()});
        painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         metrics.elidedText(legend[entry].text, Qt::ElideRight, text.width()));
    }
}

}  // namespace etscope
