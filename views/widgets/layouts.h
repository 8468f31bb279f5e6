#pragma once

#include <QString>
#include <initializer_list>

class QSplitter;
class QTabWidget;
class QWidget;

namespace etscope {

/// Widgets from top to bottom with no gaps. The last one takes the spare height.
QWidget* stacked(std::initializer_list<QWidget*> widgets);
/// A strip with a page's title or options, from left to right. Null stands for the spare width.
QWidget* optionRow(std::initializer_list<QWidget*> widgets);
/// Makes `content` fill `parent`.
void fillWith(QWidget& parent, QWidget* content);
/// Deletes a widget, which may be null. If it has the keyboard, its neighbour gets it.
void discard(QWidget* widget);
/// Flat tabs within a page.
QTabWidget* innerTabs(const QString& name);

struct SplitterPane {
    QWidget* widget = nullptr;
    /// In pixels, in a window of 1280 by 720.
    int size = 0;
    /// Its part of what a larger window adds.
    int stretch = 1;
};

/// A splitter that comes back as the user left it.
QSplitter* rememberedSplitter(const QString& name, Qt::Orientation orientation,
                              std::initializer_list<SplitterPane> panes);

}  // namespace etscope
