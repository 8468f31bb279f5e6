#include "views/pages/delegates/call_browser.h"

#include <QBoxLayout>
#include <QSplitter>
#include <algorithm>

#include "model/base/text/format.h"
#include "views/charts/time_parts.h"
#include "views/pages/delegates/delegate_charts.h"
#include "views/state/window_state.h"
#include "views/table/report_view.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

Table rowsOfCall(const Table& table, const Subject& call) {
    Table part{.columns = table.columns, .scale = table.scale};
    std::ranges::copy_if(table.rows, std::back_inserter(part.rows),
                         [&](const Row& row) { return row.subject.instruction == call.instruction; });
    return part;
}

Listing rowsOfCall(Listing listing, const Subject& call) {
    std::erase_if(listing.rows, [&](const ListedRow& row) {
        return listing.source->subject(row.item).instruction != call.instruction;
    });
    return listing;
}

QString sizeOfPartition(const Table& calls, const Row& call) {
    QStringList sizes;
    if (const auto* nodes = std::get_if<std::int64_t>(&calls.cell(call, "nodes"))) {
        sizes += toQString(formatCount(*nodes, "node"));
    }
    if (const auto* bytes = std::get_if<std::int64_t>(&calls.cell(call, "blob_bytes"))) {
        sizes += toQString(formatBytes(*bytes));
    }
    return sizes.join(", ");
}

}  // namespace

CallBrowser::CallBrowser(WindowState& windowState, QWidget* parent)
    : QWidget(parent),
      windowState_(windowState),
      calls_(new ReportView(windowState, {"delegates",
                                          tr("Delegate calls"),
                                          {"instruction", "module", "per_run", "backend", "share"},
                                          false})),
      operators_(new ReportView(windowState, {"call-operators",
                                              tr("Operators inside the call"),
                                              {"op", "per_run", "module", "share", "shapes"}})),
      counters_(new ReportView(windowState, {"call-counters",
                                             tr("Counters of the call"),
                                             {"name", "mean", "unit", "share_of_call", "module"},
                                             false})),
      phases_(new SegmentChart(tr("Phases of the call"))),
      caveat_(mutedLabel()) {
    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins({});
    layout->addWidget(caveat_);
    layout->addWidget(phases_);
    layout->addWidget(operators_, 1);
    layout->addWidget(counters_, 1);
    inside_ = new Section({}, body);
    inside_->setContentsMargins(10, 6, 0, 0);
    fillWith(*this, rememberedSplitter("calls", Qt::Horizontal, {{calls_, 330, 2}, {inside_, 450, 3}}));
    phases_->setEmptyText(tr("The phases of this call took no measurable time."));
}

void CallBrowser::setReports(CallReports reports) {
    reports_ = std::move(reports);
    calls_->setTable(reports_.calls);
    const Row* call = callAt(windowState_.selection().instruction);
    if (call == nullptr && shown_.method == windowState_.filter().method) {
        call = callAt(shown_.instruction);
    }
    if (call == nullptr && !reports_.calls.rows.empty()) {
        call = &*std::ranges::max_element(reports_.calls.rows, {}, [this](const Row& row) {
            return numberIn(reports_.calls.cell(row, "per_run"));
        });
    }
    showCall(call);
}

void CallBrowser::followSelection() {
    const Row* call = callAt(windowState_.selection().instruction);
    if (call != nullptr && call->subject != shown_) {
        showCall(call);
    }
}

const Row* CallBrowser::callAt(std::optional<InstructionId> instruction) const {
    const std::vector<Row>& rows = reports_.calls.rows;
    const auto found =
        std::ranges::find(rows, instruction, [](const Row& row) { return row.subject.instruction; });
    return found == rows.end() ? nullptr : &*found;
}

void CallBrowser::showCall(const Row* call) {
    inside_->setVisible(call != nullptr);
    shown_ = call != nullptr ? call->subject : Subject{};
    if (call == nullptr) {
        return;
    }
    calls_->highlight(shown_);
    const std::string backend = std::get<std::string>(reports_.calls.cell(*call, "backend"));
    inside_->setTitle(tr("Inside the %1 call at instruction %2")
                          .arg(partTitle(OperatorKind::Delegate, backend),
                               QString::number(shown_.instruction.value_or(InstructionId()).value())));
    inside_->setNote(sizeOfPartition(reports_.calls, *call));

    const auto& caveats = windowState_.catalog().caveats;
    caveat_->setText(caveats.contains(backend) ? toQString(caveats.at(backend)) : QString());
    caveat_->setVisible(!caveat_->text().isEmpty());

    const Table phases = rowsOfCall(reports_.phases, shown_);
    phases_->setVisible(!phases.rows.empty());
    if (!phases.rows.empty()) {
        showPhases(*phases_, phases, phases.rows.front(), backendColor(backend));
    }

    counters_->setTable(rowsOfCall(reports_.counters, shown_));
    operators_->setListing(rowsOfCall(reports_.operators, shown_));
    const bool hasCounters = !counters_->table().rows.empty();
    counters_->setVisible(hasCounters);
    // The one row of a call that is not timed inside says less than its counters do.
    operators_->setVisible(!hasCounters || numberIn(reports_.calls.cell(*call, "inner")).has_value());
}

}  // namespace etscope
