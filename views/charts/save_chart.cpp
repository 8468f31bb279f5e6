#include "views/charts/save_chart.h"

#include <QMessageBox>

#include "model/base/error.h"
#include "model/exports/files/staged_file.h"
#include "views/charts/chart.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {

void saveChartAs(Chart& chart, QWidget* parent) {
    const QString title = QObject::tr("Save Chart");
    const QString path =
        askWhereToSave(parent, title, "chart.png", QObject::tr("PNG image (*.png);;PDF document (*.pdf)"));
    if (path.isEmpty()) {
        return;
    }
    try {
        const bool isPdf = path.endsWith(".pdf", Qt::CaseInsensitive);
        if (!isPdf && !path.endsWith(".png", Qt::CaseInsensitive)) {
            throw Error(path.toStdString() +
                        ": a chart is saved as PNG or PDF; end its name in .png or .pdf");
        }
        StagedFile file(toPath(path));
        const QString staged = pathText(file.path());
        if (!(isPdf ? chart.writePdf(staged) : chart.writePng(staged))) {
            throw Error(path.toStdString() + ": cannot be written; check that the disk has room");
        }
        file.commit();
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, title, toQString(error.what()), QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

}  // namespace etscope
