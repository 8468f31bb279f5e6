#include "views/pages/page.h"

#include <algorithm>
#include <tuple>

#include "views/charts/chart.h"
#include "views/table/report_view.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

template <typename Kind>
Kind* focusedOrFirst(const QWidget& page) {
    QList<Kind*> shown = page.findChildren<Kind*>();
    shown.removeIf([&](const Kind* child) { return !child->isVisibleTo(&page); });
    const auto rank = [&](const Kind* child) {
        const QPoint corner = child->mapTo(&page, QPoint());
        return std::tuple(child != page.focusWidget(), corner.y(), corner.x());
    };
    return shown.empty() ? nullptr : std::ranges::min(shown, {}, rank);
}

}  // namespace

ReportView* Page::tableView() const {
    return focusedOrFirst<ReportView>(*this);
}

void Page::takeFocus(Qt::FocusReason reason) {
    QWidget* home = keyboardHome();
    (home != nullptr && home->isVisible() ? home : this)->setFocus(reason);
}

QWidget* Page::keyboardHome() const {
    QWidget* table = tableView();
    return table != nullptr ? table : chart();
}

Chart* Page::chart() const {
    return focusedOrFirst<Chart>(*this);
}

std::optional<Explanation> Page::whyNoRuns() const {
    if (!windowState().catalog().has(FileKind::Dump)) {
        return missingFile(FileKind::Dump);
    }
    const Filter& filter = windowState().filter();
    std::size_t runs = 0;
    for (const Block& block : windowState().blocks()) {
        if (block.kind == BlockKind::Run && block.label == filter.method && runs++ >= filter.skip &&
            (!filter.runs || filter.runs->contains(block.id))) {
            return std::nullopt;
        }
    }
    if (runs > 0) {
        return Explanation{tr("The filter leaves out every run of this method"),
                           tr("Remove the filter on runs, or count the warm-up runs again.")};
    }
    return Explanation{filter.method
                           ? tr("%1 has no finished run in this dump").arg(toQString(*filter.method))
                           : tr("This dump holds no finished run"),
                       tr("Choose another method, or add a dump in which it ran.")};
}

}  // namespace etscope
