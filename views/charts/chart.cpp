#include "views/charts/chart.h"

#include <QContextMenuEvent>
#include <QImage>
#include <QMenu>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QToolTip>

#include "views/charts/save_chart.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Pictures are saved at twice the widget's size, so that they stay sharp in documents.
constexpr int kPictureScale = 2;

}  // namespace

Chart::Chart(const QString& title, QWidget* parent) : QWidget(parent), emptyText_(tr("Nothing to show.")) {
    setAccessibleName(title);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void Chart::setEmptyText(const QString& text) {
    emptyText_ = text;
    update();
}

QString Chart::describe(QPoint /*point*/) const {
    return {};
}

std::optional<Subject> Chart::subjectAt(QPoint /*point*/) const {
    return std::nullopt;
}

bool Chart::writePng(const QString& path) {
    QImage image(size() * kPictureScale, QImage::Format_RGB32);
    image.setDevicePixelRatio(kPictureScale);
    paintOrExplain(image);
    QSaveFile file(path);
    return file.open(QIODevice::WriteOnly) && image.save(&file, "PNG") && file.commit();
}

bool Chart::writePdf(const QString& path) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) {
        return false;
    }
    QPdfWriter writer(&file);
    writer.setTitle(accessibleName());
    writer.setResolution(logicalDpiY());
    writer.setPageSize(QPageSize(QSizeF(size()) / logicalDpiY(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOrExplain(writer);
    return file.commit();
}

void Chart::paintOn(QPaintDevice& device) {
    QPainter painter(&device);
    prepare(painter);
    draw(painter);
}

void Chart::prepare(QPainter& painter) const {
    painter.fillRect(rect(), palette().base());
    painter.setFont(font());
    painter.setPen(palette().text().color());
}

bool Chart::event(QEvent* event) {
    const bool hovers = event->type() == QEvent::MouseMove && QToolTip::isVisible();
    if (event->type() == QEvent::ToolTip || hovers) {
        // Once a tooltip is up, it follows the pointer from one item to the next.
        const QPoint point =
            hovers ? static_cast<QMouseEvent*>(event)->pos() : static_cast<QHelpEvent*>(event)->pos();
        QToolTip::showText(mapToGlobal(point), isEmpty() ? QString() : plainToolTip(describe(point)), this);
        if (!hovers) {
            return true;
        }
    }
    return QWidget::event(event);
}

void Chart::contextMenuEvent(QContextMenuEvent* event) {
    if (isEmpty()) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    emit menuOpening(
        *menu, event->reason() == QContextMenuEvent::Keyboard ? std::nullopt : std::optional(event->pos()));
    menu->addActions(actions());
    menu->addSeparator();
    menu->addAction(tr("Save Chart as PNG or PDF…"), this, [this] { saveChartAs(*this, this); });
    menu->popup(event->globalPos());
}

void Chart::paintEvent(QPaintEvent* /*event*/) {
    paintOrExplain(*this);
    QPainter painter(this);
    painter.setPen(hasFocus() ? palette().highlight().color() : ruleColor());
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void Chart::paintOrExplain(QPaintDevice& device) {
    if (!isEmpty()) {
        paintOn(device);
        return;
    }
    QPainter painter(&device);
    prepare(painter);
    painter.setPen(mutedTextColor());
    painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
}

}  // namespace etscope
