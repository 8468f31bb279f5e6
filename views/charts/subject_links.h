#pragma once

#include <QMenu>

#include "views/charts/chart.h"
#include "views/state/session.h"
#include "views/table/subject_menu.h"

namespace etscope {

/// Gives the menu of a chart that has subjectAt() the actions that a table's row has.
template <typename AnyChart>
void offerSubjectActions(AnyChart& chart, Session& session) {
    QObject::connect(&chart, &Chart::menuOpening, &session, [&chart, &session](QMenu& menu, QPoint point) {
        if (const std::optional<Subject> subject = chart.subjectAt(point)) {
            addSubjectActions(menu, session, *subject);
        }
    });
}

}  // namespace etscope
