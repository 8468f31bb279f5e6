// The open profile against another build: what became slower, and whether it is more than noise.
#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSplitter>
#include <algorithm>
#include <utility>

#include "model/base/text/escape.h"
#include "model/queries/compare/verdict.h"
#include "model/reports/compare/side_by_side.h"
#include "views/charts/histogram_chart.h"
#include "views/pages/compare/signed_bar_delegate.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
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

QPushButton* compareButton(const char* name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
}

class ComparePage : public Page {
public:
    explicit ComparePage(WindowState& windowState)
        : Page(windowState),
          query_(windowState, Query::Errors::ShownByAsker),
          level_(new QComboBox),
          swap_(compareButton("swapSides", tr("Swa&p Sides"))),
          summary_(headingLabel()),
          caveats_(mutedLabel()),
          allCaveats_(new QCheckBox),
          chart_(new HistogramChart(tr("Run times of both builds"))),
          table_(new ReportView(windowState, {"compare", tr("Differences"), shownColumns()})),
          methods_(new ReportView(windowState,
                                  {"compare-methods",
                                   tr("Differences by method"),
                                   {"method", "delta", "change", "significant", "base", "new", "status"}})),
          tables_(new QStackedWidget),
          bars_(new SignedBarDelegate(this)) {
        summary_->setObjectName("comparisonSummary");
        caveats_->setObjectName("comparisonCaveats");
        caveats_->setContentsMargins(10, 0, 10, 4);
        for (ReportView* view : {table_, methods_}) {
            view->setItemDelegate(bars_);
            tables_->addWidget(view);
        }
        content_ = new EmptyState(rememberedSplitter(
            "compare", Qt::Vertical,
            {{stacked({optionRow({summary_, nullptr, allCaveats_}), caveats_, chart_}), 170, 1},
             {tables_, 380, 3}}));
        fillWith(*this, stacked({buildOptions(), content_}));
        // A newly chosen build is the base, whichever way the last one was swapped.
        connect(&windowState, &WindowState::baselineChosen, this, [this] { openIsBase_ = false; });
        connect(allCaveats_, &QCheckBox::toggled, this, &ComparePage::showCaveats);
        connect(&query_, &Request::failed, this, [this](const QString& message) {
            content_->explain({tr("These two cannot be compared"), message});
        });
    }

private:
    static std::vector<std::string> shownColumns() {
        return {"op",          "module", "delta", "status",  "change",
                "significant", "base",   "new",   "backend", "base_op"};
    }

    QWidget* buildOptions() {
        level_->setObjectName("compareLevel");
        level_->setAccessibleName(tr("What to compare"));
        for (const auto& [title, level] : {std::pair(tr("Module tree"), CompareLevel::ModuleTree),
                                           std::pair(tr("Modules, by own time"), CompareLevel::Modules),
                                           std::pair(tr("Operator types"), CompareLevel::OpTypes),
                                           std::pair(tr("Operators"), CompareLevel::Operators),
                                           std::pair(tr("Methods"), CompareLevel::Methods)}) {
            level_->addItem(title, static_cast<int>(level));
        }
        connect(level_, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
        swap_->setToolTip(tr("Make the base the new build, and the new build the base"));
        connect(swap_, &QPushButton::clicked, this, [this] {
            openIsBase_ = !openIsBase_;
            invalidate();
        });
        return optionRow({level_, swap_, nullptr,
                          baselineButton("compareFolder", tr("Compare with Folder…"), true),
                          baselineButton("compareFiles", tr("With Files…"), false)});
    }

    QPushButton* baselineButton(const char* name, const QString& text, bool folder) {
        QPushButton* button = compareButton(name, text);
        connect(button, &QPushButton::clicked, this,
                [this, folder] { emit windowState().baselineWanted(folder); });
        return button;
    }

    void refresh() override {
        const std::optional<Snapshot>& other = windowState().baseline();
        level_->setEnabled(other.has_value());
        swap_->setEnabled(other.has_value());
        const auto level = static_cast<CompareLevel>(level_->currentData().toInt());
        const std::optional<Explanation> why = level == CompareLevel::Methods ? std::nullopt : whyNoRuns();
        if (!other || why) {
            query_.cancel();
            content_->explain(why.value_or(
                Explanation{tr("Choose another build to compare with"),
                            tr("Its folder, its files or its saved session will do. It becomes the base, and "
                               "what is open "
                               "now is the new build. The same in CI:"),
                            "etscope-cli compare modules --base old/ --new new/ --fail-over 5"}));
            return;
        }
        query_.ask(
            [options = SideBySideOptions{level, windowState().filter(), openIsBase_, other->scale}](
                const Workspace& workspace, const Progress& progress) {
                return compareSideBySide(*workspace.profile, *workspace.baseline, options, progress);
            },
            [this, level](SideBySide answer) { present(std::move(answer), level); });
    }

    void present(SideBySide answer, CompareLevel level) {
        const Comparison& comparison = answer.comparison;
        const auto chosen = std::ranges::find_if(comparison.methods, [&](const MethodPair& pair) {
            const auto& workload = comparison.selected(pair).workload;
            return workload && workload->label == windowState().filter().method;
        });
        showRuns(chosen != comparison.methods.end() ? *chosen : comparison.methods.front(), comparison.scale);
        diagnostics_ = comparison.diagnostics;
        showCaveats();

        Table& table = answer.table;
        table.columns[table.columnIndex("significant")].help = describeVerdicts(defaultMinimumChange(level));
        bars_->scaleTo(table);
        ReportView* view = level == CompareLevel::Methods ? methods_ : table_;
        view->setTable(std::move(table));
        tables_->setCurrentWidget(view);
        content_->showContent();
    }

    void showRuns(const MethodPair& pair, const TimeScale& scale) {
        summary_->setText(toQString(printable(describe(pair, scale))));
        std::vector<Distribution> distributions;
        const auto add = [&](const ComparedMethod& side, const QString& name, const QColor& color) {
            if (side.workload) {
                distributions.push_back(
                    {name.arg(buildTitle(*side.catalog)), color, side.samplesOf(side.workload->totals)});
            }
        };
        add(pair.base, tr("Base: %1"), seriesColor(0));
        add(pair.next, tr("New: %1"), seriesColor(1));
        chart_->setDistributions(std::move(distributions), durationFormat(scale), "run");
    }

    void showCaveats() {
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

    Query query_;
    std::vector<Diagnostic> diagnostics_;
    bool openIsBase_ = false;
    QComboBox* level_;
    QPushButton* swap_;
    QLabel* summary_;
    QLabel* caveats_;
    QCheckBox* allCaveats_;
    HistogramChart* chart_;
    ReportView* table_;
    ReportView* methods_;
    QStackedWidget* tables_;
    SignedBarDelegate* bars_;
    EmptyState* content_;
};

}  // namespace

Page* makeComparePage(WindowState& windowState) {
    return new ComparePage(windowState);
}

}  // namespace etscope
