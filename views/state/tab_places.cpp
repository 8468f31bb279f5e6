#include "views/state/tab_places.h"

#include <QTabWidget>
#include <algorithm>

#include "views/state/session.h"

namespace etscope {

void tieTabsToPlaces(QTabWidget& tabs, Session& session, const std::vector<std::string>& ids) {
    const auto follow = [&tabs, &session, ids] {
        if (const auto shown = std::ranges::find(ids, session.page()); shown != ids.end()) {
            tabs.setCurrentIndex(static_cast<int>(shown - ids.begin()));
        }
    };
    follow();
    QObject::connect(&session, &Session::pageChanged, &tabs, follow);
    QObject::connect(&tabs, &QTabWidget::currentChanged, &tabs, [&session, ids](int tab) {
        if (tab >= 0) {
            session.showPage(ids.at(tab));
        }
    });
}

}  // namespace etscope
