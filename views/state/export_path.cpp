#include "views/state/export_path.h"

#include "model/base/error.h"
#include "views/state/window_state.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/text.h"

namespace etscope {

QString askWhereToExport(WindowState& windowState, QWidget* parent, const QString& title,
                         const QString& suggestedName, const QString& filters, NewContent content) {
    QString path = askWhereToSave(parent, title, suggestedName, filters);
    try {
        if (const std::optional<Snapshot>& baseline = windowState.baseline()) {
            refuseToOverwriteInput(*baseline->catalog, toPath(path));
        }
        if (windowState.isOpen() && (content != NewContent::Session || !isSessionFile(toPath(path)))) {
            refuseToOverwriteInput(windowState.catalog(), toPath(path));
        }
        return path;
    } catch (const Error& error) {
        emit windowState.failed(toQString(error.what()));
        return {};
    }
}

}  // namespace etscope
