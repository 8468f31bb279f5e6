// File dialogs that start where the last one ended. Each returns nothing when it is dismissed.
#pragma once

#include <QString>
#include <QStringList>

class QWidget;

namespace etscope {

/// `filters` is like `CSV (*.csv);;…`. A name without an extension gets the chosen filter's.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                       const QString& filters);
QStringList askForFiles(QWidget* parent, const QString& title);
QString askForFolder(QWidget* parent, const QString& title);

}  // namespace etscope
