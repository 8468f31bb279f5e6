#include "views/charts/save_chart.h"

#include <QMessageBox>
#include <algorithm>

#include "model/base/error.h"
#include "model/exports/files/staged_file.h"
#include "views/charts/chart.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {

void savePictureAs(const QString& title, const QString& name, const std::vector<PictureFormat>& formats,
                   QWidget* parent) {
    QStringList filters;
    QStringList names;
    QStringList endings;
    for (const PictureFormat& format : formats) {
        filters += QString("%1 (*.%2)").arg(format.title, format.extension);
        names += format.extension.toUpper();
        endings += '.' + format.extension;
    }
    const QString path = askWhereToSave(parent, title, name + endings.front(), filters.join(";;"));
    if (path.isEmpty()) {
        return;
    }
    try {
        const auto format = std::ranges::find_if(formats, [&](const PictureFormat& other) {
            return path.endsWith('.' + other.extension, Qt::CaseInsensitive);
        });
        if (format == formats.end()) {
            throw Error(QString("%1: a %2 is saved as %3; end its name in %4")
                            .arg(path, name, names.join(" or "), endings.join(" or "))
                            .toStdString());
        }
        StagedFile file(toPath(path));
        if (!format->write(pathText(file.path()))) {
            throw Error(path.toStdString() + ": cannot be written; check that the disk has room");
        }
        file.commit();
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, title, toQString(error.what()), QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

void saveChartAs(Chart& chart, QWidget* parent) {
    std::vector<PictureFormat> formats;
    formats.push_back(
        {"png", QObject::tr("PNG image"), [&](const QString& path) { return chart.writePng(path); }});
    formats.push_back(
        {"pdf", QObject::tr("PDF document"), [&](const QString& path) { return chart.writePdf(path); }});
    savePictureAs(QObject::tr("Save Chart"), "chart", formats, parent);
}

}  // namespace etscope
