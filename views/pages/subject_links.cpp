#include "views/pages/subject_links.h"

#include <QMenu>

#include "views/charts/chart.h"
#include "views/state/session.h"
#include "views/table/subject_menu.h"

namespace etscope {

void linkToSelection(Chart& chart, Session& session) {
    QObject::connect(&chart, &Chart::chosen, &session, &Session::select);
    QObject::connect(&chart, &Chart::menuOpening, &session,
                     [&chart, &session](QMenu& menu, std::optional<QPoint> point) {
                         if (const std::optional<Subject> subject =
                                 point ? chart.subjectAt(*point) : session.selection()) {
                             addSubjectActions(menu, session, *subject);
                         }
                     });
}

}  // namespace etscope
