#include "views/widgets/layouts.h"

#include <QBoxLayout>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace etscope {

QWidget* stacked(std::initializer_list<QWidget*> widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    layout->setStretch(layout->count() - 1, 1);
    return column;
}

QWidget* optionRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(10, 6, 10, 6);
    layout->setSpacing(14);
    for (QWidget* widget : widgets) {
        widget == nullptr ? layout->addStretch() : layout->addWidget(widget);
    }
    return row;
}

void fillWith(QWidget& parent, QWidget* content) {
    auto* layout = new QVBoxLayout(&parent);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

void discard(QWidget* widget) {
    if (widget != nullptr) {
        widget->hide();
        delete widget;
    }
}

QTabWidget* innerTabs(const QString& name) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(name);
    tabs->tabBar()->setAccessibleName(QObject::tr("Parts of the page"));
    tabs->setDocumentMode(true);
    return tabs;
}

QSplitter* rememberedSplitter(const QString& name, Qt::Orientation orientation,
                              std::initializer_list<SplitterPane> panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const SplitterPane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes += pane.size;
    }
    splitter->setSizes(sizes);
    const QString key = "splitters/" + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

}  // namespace etscope
