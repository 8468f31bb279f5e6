#pragma once

#include <QWidget>
#include <initializer_list>

class QBoxLayout;
class QLabel;

namespace etscope {

/// A widget under a bold title, with room for a remark and a control beside the title. All plain text.
class Section : public QWidget {
public:
    /// Takes ownership of `body`.
    Section(const QString& title, QWidget* body, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    void setNote(const QString& note);
    void addControl(QWidget* control);

private:
    QLabel* title_;
    QLabel* note_;
    QBoxLayout* header_;
};

struct PagePart {
    QWidget* widget = nullptr;
    /// Its share of the spare height.
    int stretch = 0;
};

/// A page's sections from top to bottom, with a margin. It scrolls when the window is too low for them.
QWidget* sectionColumn(std::initializer_list<PagePart> parts);
/// Sections side by side, of equal width unless one needs more than that.
QWidget* sectionRow(std::initializer_list<QWidget*> sections);

/// Gives the sections of a sectionRow() widths in proportion to what their content asks for now.
void shareWidthByNeed(QWidget& row);

}  // namespace etscope
