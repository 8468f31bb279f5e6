#include "views/pages/page.h"

#include <QEvent>

#include "views/table/report_view.h"
#include "views/theme/text.h"

namespace etscope {
namespace {

template <typename Kind>
Kind* focusedOrFirst(const QWidget& page) {
    Kind* first = nullptr;
    for (QWidget* child : page.findChildren<QWidget*>()) {
        auto* candidate = dynamic_cast<Kind*>(child);
        if (candidate == nullptr || !child->isVisibleTo(&page)) {
            continue;
        }
        if (child == page.focusWidget()) {
            return candidate;
        }
        first = first == nullptr ? candidate : first;
    }
    return first;
}

}  // namespace

ReportView* Page::tableView() const {
    return focusedOrFirst<ReportView>(*this);
}

void Page::takeFocus() {
    auto* drawn = dynamic_cast<QWidget*>(chart());
    // A chart that had the focus keeps it.
    QWidget* target =
        drawn != nullptr && (drawn == focusWidget() || tableView() == nullptr) ? drawn : tableView();
    (target != nullptr ? target : this)->setFocus();
}

std::optional<Table> Page::exportedTable() const {
    const ReportView* view = tableView();
    return view == nullptr ? std::nullopt : std::optional(view->tableAsShown());
}

SavableChart* Page::chart() const {
    return focusedOrFirst<SavableChart>(*this);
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

void Page::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        invalidate();
    }
    SessionView::changeEvent(event);
}

}  // namespace etscope
