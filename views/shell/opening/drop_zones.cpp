#include "views/shell/opening/drop_zones.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QUrl>

#include "views/shell/opening/opener.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {

DropZones::DropZones(Opener& opener, QWidget* window) : QWidget(window), opener_(opener) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

bool DropZones::isForAdding(const QPointF& position) const {
    return !opener_.paths().empty() && position.x() > parentWidget()->width() / 2.0;
}

bool DropZones::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave) {
        hide();
    }
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drag = static_cast<QDropEvent*>(event);
    const QStringList paths = localPaths(drag->mimeData()->urls());
    if (paths.empty()) {
        return false;
    }
    // Never a move, after which a file manager may delete the files.
    drag->setDropAction(Qt::CopyAction);
    drag->accept();
    adding_ = isForAdding(drag->position());
    setGeometry(parentWidget()->rect());
    setVisible(type != QEvent::Drop);
    raise();
    update();
    if (type == QEvent::Drop) {
        adding_ ? opener_.add(paths) : opener_.open(paths);
    }
    return true;
}

void DropZones::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor veil = palette().color(QPalette::Base);
    veil.setAlpha(235);
    painter.fillRect(rect(), veil);
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    painter.setFont(large);

    const auto drawZone = [&](const QRect& zone, const QString& text, bool isAimedAt) {
        painter.setPen(QPen(isAimedAt ? palette().color(QPalette::Link) : mutedTextColor(), isAimedAt ? 3 : 1,
                            Qt::DashLine));
        painter.drawRoundedRect(zone.marginsRemoved({24, 24, 24, 24}), 12, 12);
        painter.drawText(zone, Qt::AlignCenter, text);
    };
    if (opener_.paths().empty()) {
        drawZone(rect(), tr("Open"), true);
        return;
    }
    const QRect left(0, 0, width() / 2, height());
    drawZone(left, tr("Open instead"), !adding_);
    drawZone(left.translated(left.width(), 0), tr("Add to what is open"), adding_);
}

}  // namespace etscope
