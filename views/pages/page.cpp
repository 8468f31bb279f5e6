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
                           tr("Clear the choice of runs in the toolbar, or untick Skip warm-up.")};
    }
    return Explanation{filter.method
                           ? tr("%1 has no finished run in this ETDump").arg(toQString(*filter.method))
                           : tr("This ETDump holds no finished run"),
                       tr("Choose another method, or add an ETDump in which it ran.")};
}

Explanation Page::whyNoDelegates(bool listsInstructions) const {
    if (!listsInstructions) {
        return whyNoRuns().value_or(missingFile(FileKind::Program));
    }
    return {tr("%1 calls no delegate").arg(toQString(windowState().filter().method.value_or(""))),
            tr("All of it runs as CPU kernels, one operator at a time. To hand it to a backend such as "
               "XNNPACK, which is usually much faster, export with that backend's partitioner."),
            "to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()])"};
}

}  // namespace etscope
