#include "views/pages/breakdown/roofline_pane.h"

#include <QDoubleSpinBox>
#include <utility>

#include "model/reports/listings.h"
#include "views/pages/breakdown/roofline_chart.h"
#include "views/pages/subject_links.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"

namespace etscope {
namespace {

QDoubleSpinBox* roofField(const char* name, const QString& title, const QString& unit) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setAccessibleName(title);
    field->setToolTip(
        QObject::tr(
            "%1, in %2. Leave it at 0 to use the best rate that any operator reached in this recording.")
            .arg(title, unit));
    field->setRange(0, 999999);
    field->setDecimals(2);
    field->setSuffix(" " + unit);
    field->setSpecialValueText(QObject::tr("best %1 seen").arg(unit));
    field->setKeyboardTracking(false);
    return field;
}

RooflineContent readRoofline(const Profile& profile, const Filter& filter, const Progress& progress) {
    const auto workloads = measure(profile, filter, progress);
    if (workloads.empty()) {
        return {};
    }
    const Workload& workload = *workloads.front();
    Roofline roofline = rooflineOf(profile, workload, progress);
    if (filter.hidesRows()) {
        const auto listed = listedOperators(profile, filter, progress);
        std::erase_if(roofline.operators, [&](const RatedOperator& op) { return listed[op.op] == 0; });
    }
    return {profile.sharedCatalog(), workload.label, profile.timeScale(), workload.mean, std::move(roofline)};
}

}  // namespace

RooflinePane::RooflinePane(WindowState& windowState)
    : StateView(windowState),
      query_(windowState),
      peakRate_(roofField("peakRate", tr("The device's peak rate"), tr("GFLOP/s"))),
      bandwidth_(roofField("bandwidth", tr("The device's memory bandwidth"), tr("GB/s"))),
      chart_(new RooflineChart) {
    fillWith(
        *this,
        stacked({optionRow({plainLabel(tr("The device's limits (roofs):")), bandwidth_, peakRate_, nullptr}),
                 chart_}));
    linkToSelection(*chart_, windowState);
    for (const QDoubleSpinBox* field : {peakRate_, bandwidth_}) {
        connect(field, &QDoubleSpinBox::valueChanged, this, [this] { invalidate(); });
    }
}

void RooflinePane::refresh() {
    query_.ask(
        [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
            return readRoofline(profile, filter, progress);
        },
        [this](RooflineContent content) {
            chart_->setEmptyText(whyEmpty());
            chart_->setContent(std::move(content), {peakRate_->value(), bandwidth_->value()});
        });
}

QString RooflinePane::whyEmpty() const {
    const Catalog& catalog = windowState().catalog();
    if (!catalog.has(FileKind::Record) || !catalog.has(FileKind::Dump)) {
        return tr(
            "The roofline needs the ETRecord, to count each operator's arithmetic, and an ETDump, for its "
            "time.");
    }
    if (!windowState().timeScale().canConvertTo(TimeUnit::Seconds)) {
        return tr(
            "The times are in CPU cycles. Give the clock rate in View ▸ Tick and Clock to see the roofline.");
    }
    return tr(
        "There is nothing to plot. The roofline shows convolutions, matrix products and attention that were "
        "timed and have fixed shapes.");
}

void RooflinePane::showSelection() {
    chart_->highlight(windowState().selection());
}

void RooflinePane::forget() {
    chart_->highlight({});
    chart_->setContent({}, {});
}

}  // namespace etscope
