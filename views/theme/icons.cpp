#include "views/theme/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>
#include <functional>
#include <utility>

#include "model/store/catalog.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Renders on demand, so that the tint follows the palette. It also spares the need for Qt's SVG plugins.
class DrawingEngine : public QIconEngine {
public:
    /// Without a `tint`, the drawing keeps its own colours.
    DrawingEngine(const QString& name, std::function<QColor()> tint)
        : path_(":/icons/" + name + ".svg"), tint_(std::move(tint)) {}

    QIconEngine* clone() const override { return new DrawingEngine(*this); }

    QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return {{16, 16}, {32, 32}, {64, 64}, {128, 128}};
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
        QSvgRenderer(path_).render(&painter);
        if (tint_) {
            painter.setOpacity(1);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(picture.rect(), tint_());
        }
        return picture;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString path_;
    std::function<QColor()> tint_;
};

}  // namespace

QIcon themedIcon(const QString& name) {
    return QIcon(
        new DrawingEngine(name, [] { return QGuiApplication::palette().color(QPalette::WindowText); }));
}

QIcon severityIcon(Severity severity) {
    return QIcon(
        new DrawingEngine(toQString(nameOf(severity)), [severity] { return severityColor(severity); }));
}

QIcon applicationIcon() {
    return QIcon(new DrawingEngine("etscope", nullptr));
}

}  // namespace etscope
