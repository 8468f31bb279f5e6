#include "views/shell/keyboard/focus_ring.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QEvent>
#include <QLabel>
#include <QPainter>

namespace etscope {
namespace {

/// Lies over its parent until that loses the focus.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget* focused) : QWidget(focused) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(focused->rect());
        focused->installEventFilter(this);
        show();
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            setGeometry(parentWidget()->rect());
        } else if (event->type() == QEvent::FocusOut) {
            hide();
            deleteLater();
        }
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setPen(palette().link().color());
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
};

}  // namespace

void ringKeyboardFocus(QWidget& window) {
    QObject::connect(qApp, &QApplication::focusChanged, &window, [&window](QWidget* /*old*/, QWidget* now) {
        const bool hidesItsFocus =
            qobject_cast<QAbstractScrollArea*>(now) != nullptr || qobject_cast<QLabel*>(now) != nullptr;
        if (hidesItsFocus && now->window() == &window && window.testAttribute(Qt::WA_KeyboardFocusChange) &&
            QGuiApplication::mouseButtons() == Qt::NoButton) {
            new FocusRing(now);
        }
    });
}

}  // namespace etscope
