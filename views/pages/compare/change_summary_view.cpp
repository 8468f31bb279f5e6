#include "views/pages/compare/change_summary_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <cmath>

#include "model/base/text/escape.h"
#include "model/queries/compare/recorded_sides.h"
#include "model/reports/table/cell_text.h"
#include "views/charts/histogram_chart.h"
#include "views/charts/segment_chart.h"
#include "views/pages/subject_links.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// The files of two builds usually have the same names, and differ by their folder.
QString buildTitle(const Catalog& catalog) {
    if (catalog.files.empty()) {
        return {};
    }
    const std::filesystem::path path = catalog.files.begin()->path;
    return toQString(printable((path.parent_path().filename() / path.filename()).string()));
}

}  // namespace

ChangeSummaryView::ChangeSummaryView(WindowState& windowState)
    : total_(headingLabel()),
      bytes_(selectableLabel()),
      recordings_(mutedLabel()),
      advice_(selectableLabel()),
      caveats_(mutedLabel()),
      allCaveats_(new QCheckBox),
      largest_(new SegmentChart(tr("Largest changes"))),
      runs_(new HistogramChart(tr("Run times of both builds"))),
      charts_(new QWidget) {
    total_->setObjectName("comparisonSummary");
    bytes_->setObjectName("comparisonBytes");
    recordings_->setObjectName("comparisonRecordings");
    advice_->setObjectName("comparisonAdvice");
    caveats_->setObjectName("comparisonCaveats");
    for (QLabel* label : {bytes_, recordings_, advice_, caveats_}) {
        label->setContentsMargins(10, 0, 10, 4);
    }
    largest_->setEmptyText(tr("No layer changed significantly."));
    linkToSelection(*largest_, windowState);
    auto* charts = new QHBoxLayout(charts_);
    charts->setContentsMargins({});
    charts->setSpacing(0);
    QLabel* title = mutedLabel(tr("The largest changes, each without its submodules"));
    title->setContentsMargins(10, 4, 10, 0);
    charts->addWidget(stacked({title, largest_}), 3);
    charts->addWidget(runs_, 2);
    fillWith(*this, stacked({optionRow({total_, nullptr, allCaveats_}), bytes_, recordings_, advice_,
                             caveats_, charts_}));
    connect(allCaveats_, &QCheckBox::toggled, this, &ChangeSummaryView::showCaveats);
}

void ChangeSummaryView::setSummary(const ChangeSummary& summary) {
    total_->setText(toQString(printable(summary.total)));
    bytes_->setText(toQString(summary.bytes));
    bytes_->setVisible(!summary.bytes.empty());
    QStringList sentences;
    if (summary.method) {
        for (const std::string& sentence : describeRecordedSides({&*summary.method, 1})) {
            sentences += toQString(printable(shortened(sentence, 400)));
        }
    }
    recordings_->setText(sentences.join(' '));
    recordings_->setVisible(!sentences.empty());
    diagnostics_ = summary.diagnostics;
    showCaveats();
    showAdvice(summary.advice);
    showLargest(summary.largest);
    charts_->setVisible(summary.method.has_value());
    if (summary.method) {
        showRuns(*summary.method, summary.scale);
    } else {
        runs_->setPlot({});
    }
}

void ChangeSummaryView::showAdvice(const AdviceChanges& advice) {
    QStringList lines;
    for (const std::string& title : advice.resolved) {
        lines += tr("Advice resolved: %1").arg(toQString(printable(title)));
    }
    for (const std::string& title : advice.added) {
        lines += tr("New advice: %1").arg(toQString(printable(title)));
    }
    advice_->setText(lines.join('\n'));
    advice_->setVisible(!lines.empty());
}

void ChangeSummaryView::showLargest(const Table& changes) {
    std::vector<SegmentBar> bars;
    Legend legend;
    for (const Row& row : changes.rows) {
        const auto text = [&](std::string_view column) {
            return toQString(printable(displayText(changes, row, changes.columnIndex(column))));
        };
        const double difference = numberIn(changes.cell(row, "delta")).value_or(0);
        const bool isSure = changes.cell(row, "significant") == Cell(true) || !text("status").isEmpty();
        const Fill fill{severityColor(difference > 0 ? Severity::Error : Severity::Info), !isSure};
        const bool inferred =
            isInferred(row, changes.columnIndex("base")) || isInferred(row, changes.columnIndex("new"));
        const QString name = (inferred ? "~" : "") + text(row.subject.module ? "module" : "op");
        const QString figure =
            QString(difference > 0 ? "+%1 %2" : "%1 %2").arg(text("delta"), text("change") + text("status"));
        const QString tip =
            tr("%1\nTime without its submodules: %2 → %3").arg(name, text("base"), text("new"));
        bars.push_back({name, figure, {{std::abs(difference), fill, {}, tip, row.subject}}});
        addOnce(legend, isSure ? LegendEntry{difference > 0 ? tr("Slower") : tr("Faster"), fill}
                               : LegendEntry{tr("May be noise"), {overheadColor(), true}});
    }
    largest_->setBars(std::move(bars), std::move(legend));
}

void ChangeSummaryView::showRuns(const MethodPair& pair, const TimeScale& scale) {
    std::vector<Distribution> distributions;
    const auto add = [&](const ComparedMethod& side, const QString& name, const QColor& color) {
        if (side.workload) {
            distributions.push_back(
                {name.arg(buildTitle(*side.catalog)), color, side.samplesOf(side.workload->totals)});
        }
    };
    add(pair.base, tr("Base: %1"), seriesColor(0));
    add(pair.next, tr("New: %1"), seriesColor(1));
    runs_->setDistributions(std::move(distributions), durationFormat(scale), "run");
}

void ChangeSummaryView::showCaveats() {
    constexpr int kMostShown = 2;
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics_) {
        lines += toQString(printable(shortened(diagnostic.message(), 400)));
    }
    allCaveats_->setText(tr("All %1 notes").arg(lines.size()));
    allCaveats_->setVisible(lines.size() > kMostShown);
    caveats_->setText((allCaveats_->isChecked() ? lines : lines.mid(0, kMostShown)).join('\n'));
    caveats_->setVisible(!lines.empty());
}

}  // namespace etscope
