#include "views/state/tab_places.h"

#include <QTabWidget>
#include <algorithm>

#include "views/state/window_state.h"

namespace etscope {

void tieTabsToPlaces(QTabWidget& tabs, WindowState& windowState, const std::vector<std::string>& ids) {
    const auto follow = [&tabs, &windowState, ids] {
        if (const auto shown = std::ranges::find(ids, windowState.page()); shown != ids.end()) {
            tabs.setCurrentIndex(static_cast<int>(shown - ids.begin()));
        }
    };
    follow();
    QObject::connect(&windowState, &WindowState::pageChanged, &tabs, follow);
    QObject::connect(&tabs, &QTabWidget::currentChanged, &tabs, [&windowState, ids](int tab) {
        if (tab >= 0) {
            windowState.showPage(ids.at(tab));
        }
    });
}

}  // namespace etscope
