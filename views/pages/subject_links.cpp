#include "views/pages/subject_links.h"

#include <QMenu>

#include "views/charts/chart.h"
#include "views/state/window_state.h"
#include "views/table/subject_menu.h"

namespace etscope {

void linkToSelection(Chart& chart, WindowState& windowState) {
    QObject::connect(&chart, &Chart::chosen, &windowState, &WindowState::select);
    QObject::connect(&chart, &Chart::menuOpening, &windowState,
                     [&chart, &windowState](QMenu& menu, std::optional<QPoint> point) {
                         if (const std::optional<Subject> subject =
                                 point ? chart.subjectAt(*point) : windowState.selection()) {
                             addSubjectActions(menu, windowState, *subject);
                         }
                     });
}

}  // namespace etscope
