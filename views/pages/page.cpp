#include "views/pages/page.h"

#include "views/charts/chart.h"
#include "views/table/report_view.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

template <typename Kind>
Kind* focusedOrFirst(const QWidget& page) {
    Kind* first = nullptr;
    for (Kind* child : page.findChildren<Kind*>()) {
        if (child == page.focusWidget() && child->isVisibleTo(&page)) {
            return child;
        }
        first = first == nullptr && child->isVisibleTo(&page) ? child : first;
    }
    return first;
}

}  // namespace

ReportView* Page::tableView() const {
    return focusedOrFirst<ReportView>(*this);
}

void Page::takeFocus() {
    QWidget* drawn = chart();
    // A chart that had the focus keeps it.
    QWidget* target =
        drawn != nullptr && (drawn == focusWidget() || tableView() == nullptr) ? drawn : tableView();
    (target != nullptr ? target : this)->setFocus();
}

Chart* Page::chart() const {
    return focusedOrFirst<Chart>(*this);
}

std::optional<Explanation> Page::whyNoRuns() const {
    if (!session().catalog().has(FileKind::Dump)) {
        return missingFile(FileKind::Dump);
    }
    const Filter& filter = session().filter();
    std::size_t runs = 0;
    for (const Block& block : session().blocks()) {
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
