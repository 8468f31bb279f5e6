#include "views/state/export_path.h"

#include "model/base/error.h"
#include "model/exports/files/overwrite_guard.h"
#include "views/state/window_state.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {

QString askWhereToExport(WindowState& windowState, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters) {
    QString path = askWhereToSave(parent, title, suggestedName, filters);
    try {
        for (const Snapshot& open : {windowState.snapshot(), windowState.baseline().value_or(Snapshot{})}) {
            if (open.catalog) {
                refuseToOverwriteInput(*open.catalog, toPath(path));
            }
        }
        return path;
    } catch (const Error& error) {
        emit windowState.failed(toQString(error.what()));
        return {};
    }
}

}  // namespace etscope
