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

QString labelArea(QPainter& painter, const QRect& box, const QStringList& names, const QString& figure,
                  const QColor& background) {
    constexpr int kShortestCut = 4;
    const QFontMetrics metrics = painter.fontMetrics();
    const int line = metrics.height();
    if (std::min(box.width(), box.height()) < line - 1) {
        return {};
    }
    const int room = box.width() - 2 * kLabelInset;
    const FitsLine fits = withinWidth(metrics, room);
    const auto whole = std::ranges::find_if(names, fits);
    if (whole == names.end() && box.height() > box.width()) {
        painter.save();
        painter.translate(box.left() + (box.width() + line) / 2, box.top());
        painter.rotate(90);
        QString written = labelArea(painter, {0, 0, box.height(), line}, names, figure, background);
        painter.restore();
        return written;
    }
    QString name = whole != names.end() ? *whole
                                        : metrics.elidedText(std::ranges::min(names, {}, &QString::size),
                                                             Qt::ElideMiddle, room);
    if (whole == names.end() && name.size() < kShortestCut) {
        return {};
    }
    QString text = name;
    if (const QString beside = name + " · " + figure; box.height() >= 2 * line + 2 && fits(figure)) {
        text += '\n' + figure;
    } else if (fits(beside)) {
        text = beside;
    }
    const int top =
        std::clamp((box.height() - line * static_cast<int>(text.count('\n') + 1)) / 2, 0, kLabelInset);
    painter.setPen(textColorOn(background));
    painter.drawText(box.adjusted(kLabelInset, top, 0, 0), Qt::AlignLeft | Qt::AlignTop, text);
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
