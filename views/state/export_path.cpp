#include "views/state/export_path.h"

#include "model/base/error.h"
#include "model/exports/files/overwrite_guard.h"
#include "views/state/session.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {

QString askWhereToExport(Session& session, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters) {
    QString path = askWhereToSave(parent, title, suggestedName, filters);
    try {
        for (const Snapshot& open : {session.snapshot(), session.baseline().value_or(Snapshot{})}) {
            if (open.catalog) {
                refuseToOverwriteInput(*open.catalog, toPath(path));
            }
        }
        return path;
    } catch (const Error& error) {
        emit session.failed(toQString(error.what()));
        return {};
    }
}

}  // namespace etscope
