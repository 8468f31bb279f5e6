#pragma once

#include <QString>
#include <QWidget>
#include <optional>

#include "model/queries/subject.h"

class QMenu;

namespace etscope {

/// What all charts share: the palette's colours, plain-text tooltips, a menu, a word on why it is empty,
/// and saving as PNG or PDF. A subclass draws itself in widget coordinates, on any device.
class Chart : public QWidget {
    Q_OBJECT

public:
    /// `title` is its accessible name.
    explicit Chart(const QString& title, QWidget* parent = nullptr);

    /// Shown in place of a chart that has nothing to draw.
    void setEmptyText(const QString& text);
    virtual bool isEmpty() const = 0;
    /// The tooltip for a point, as plain text. Empty where there is none.
    virtual QString describe(QPoint point) const;
    /// What a click at a point would choose.
    virtual std::optional<Subject> subjectAt(QPoint point) const;

    /// Both return false on failure. The path need not end in the format's extension.
    bool writePng(const QString& path);
    bool writePdf(const QString& path);

signals:
    void chosen(const etscope::Subject& subject);
    /// Lets the chart's owner add actions for what is at `point`. The keyboard gives none.
    void menuOpening(QMenu& menu, std::optional<QPoint> point);

protected:
    /// Not called while isEmpty(). The background is filled, and the font and pen are the widget's.
    virtual void draw(QPainter& painter) = 0;
    /// For a subclass that needs its own kind of painter: it must call prepare() and draw().
    virtual void paintOn(QPaintDevice& device);
    void prepare(QPainter& painter) const;

    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintOrExplain(QPaintDevice& device);

    QString emptyText_;
};

}  // namespace etscope
