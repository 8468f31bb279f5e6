// The open profile against another build: what changed in time and size, and whether it is more than noise.
#include <QComboBox>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <algorithm>
#include <array>
#include <utility>

#include "model/queries/compare/verdict.h"
#include "model/reports/compare/compare_bytes.h"
#include "model/reports/compare/side_by_side.h"
#include "views/pages/compare/change_summary_view.h"
#include "views/pages/compare/signed_bar_delegate.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/layouts.h"

namespace etscope {
namespace {

struct CompareChoice {
    const char* title = nullptr;
    CompareLevel times = CompareLevel::Modules;
    /// If set, the table is of these bytes and not of times.
    std::optional<ByteLevel> bytes;
};

constexpr std::array kCompareChoices{
    CompareChoice{"Module tree", CompareLevel::ModuleTree},
    CompareChoice{"Modules, without their submodules", CompareLevel::Modules},
    CompareChoice{"Operator types", CompareLevel::OpTypes},
    CompareChoice{"Operators", CompareLevel::Operators},
    CompareChoice{"Methods", CompareLevel::Methods},
    CompareChoice{.title = "Weights by module", .bytes = ByteLevel::Weights},
    CompareChoice{.title = "Parts of the file", .bytes = ByteLevel::Size},
    CompareChoice{.title = "Planned memory", .bytes = ByteLevel::Memory}};

struct CompareAnswer {
    ChangeSummary summary;
    Table table;
};

void addTimes(CompareAnswer& answer, SideBySide times, const Filter& filter, const Progress& progress) {
    const Comparison& comparison = times.comparison;
    const auto chosen = std::ranges::find_if(comparison.methods, [&](const MethodPair& pair) {
        const auto& workload = comparison.selected(pair).workload;
        return workload && workload->label == filter.method;
    });
    ChangeSummary& summary = answer.summary;
    summary.method = chosen != comparison.methods.end() ? *chosen : comparison.methods.front();
    summary.scale = comparison.scale;
    summary.total = describeTotalChange(*summary.method, comparison.scale, progress);
    summary.largest = largestChanges(comparison, *summary.method, progress);
    summary.diagnostics = comparison.diagnostics;
    answer.table = std::move(times.table);
}

CompareAnswer compareBuilds(const Workspace& workspace, const SideBySideOptions& options,
                            std::optional<ByteLevel> bytes, const Progress& progress) {
    const Profile& base = options.openIsBase ? *workspace.profile : *workspace.baseline;
    const Profile& next = options.openIsBase ? *workspace.baseline : *workspace.profile;
    CompareAnswer answer;
    try {
        addTimes(answer, compareSideBySide(*workspace.profile, *workspace.baseline, options, progress),
                 options.filter, progress);
    } catch (const Error& error) {
        if (!bytes) {
            throw;
        }
        answer.summary.total = std::string("Times are not compared: ") + error.what() + '.';
    }
    if (answer.summary.method) {
        answer.summary.advice = adviceChanges(base, next, *answer.summary.method, progress);
    }
    answer.summary.bytes = describeByteChanges(base, next, options.filter, progress);
    if (!bytes) {
        answer.table.columns[answer.table.columnIndex("significant")].help =
            describeVerdicts(defaultMinimumChange(options.level));
        return answer;
    }
    answer.table = compareBytes(base, next, *bytes, options.filter, DifferenceOrder::Change, progress);
    for (Row& row : answer.table.rows) {
        row.subject.method = options.filter.method.value_or("");
    }
    return answer;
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
          summary_(new ChangeSummaryView(windowState)),
          table_(new ReportView(windowState, {"compare", tr("Differences"), shownColumns()})),
          methods_(new ReportView(windowState,
                                  {"compare-methods",
                                   tr("Differences by method"),
                                   {"method", "delta", "change", "significant", "base", "new", "status"}})),
          sizes_(new ReportView(windowState, {"compare-bytes",
                                              tr("Differences in bytes"),
                                              {"module", "part", "arena", "delta_bytes", "change",
                                               "base_bytes", "new_bytes", "base_dtype", "new_dtype", "status",
                                               "base_peak_live_bytes", "new_peak_live_bytes"}})),
          tables_(new QStackedWidget),
          bars_(new SignedBarDelegate(this)) {
        for (ReportView* view : {table_, methods_, sizes_}) {
            view->setItemDelegate(bars_);
            tables_->addWidget(view);
        }
        // A splitter would cut the charts off below many lines of text.
        auto* scroller = new QScrollArea;
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setWidgetResizable(true);
        scroller->setWidget(summary_);
        content_ = new EmptyState(
            rememberedSplitter("compare", Qt::Vertical, {{scroller, 290, 0}, {tables_, 260, 1}}));
        fillWith(*this, stacked({buildOptions(), content_}));
        connect(&windowState, &WindowState::baselineChosen, this, &ComparePage::startAnew);
        connect(&query_, &Request::failed, this, [this](const QString& message) {
            content_->explain({tr("These two builds cannot be compared"), message});
        });
        // The page is made when it is first shown, which may be after the choice.
        startAnew();
    }

private:
    static std::vector<std::string> shownColumns() {
        return {"op",          "module", "delta", "status",  "change",
                "significant", "base",   "new",   "backend", "base_op"};
    }

    QWidget* buildOptions() {
        level_->setObjectName("compareLevel");
        level_->setAccessibleName(tr("What to compare"));
        for (const CompareChoice& choice : kCompareChoices) {
            level_->addItem(tr(choice.title));
        }
        connect(level_, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
        swap_->setToolTip(tr("Compare the other way round: the new build becomes the base"));
        connect(swap_, &QPushButton::clicked, this, [this] {
            openIsBase_ = !openIsBase_;
            invalidate();
        });
        return optionRow({level_, swap_, nullptr,
                          baselineButton("compareFolder", tr("Compare with Folder…"), true),
                          baselineButton("compareFiles", tr("Compare with Files…"), false)});
    }

    QPushButton* baselineButton(const char* name, const QString& text, bool folder) {
        QPushButton* button = compareButton(name, text);
        connect(button, &QPushButton::clicked, this,
                [this, folder] { emit windowState().baselineWanted(folder); });
        return button;
    }

    const CompareChoice& choice() const {
        return kCompareChoices.at(static_cast<std::size_t>(level_->currentIndex()));
    }

    /// A newly chosen build is the base, whichever way the last one was swapped. Programs without runs are
    /// compared by their size.
    void startAnew() {
        openIsBase_ = false;
        const auto bothHave = [&](FileKind kind) {
            return windowState().isOpen() && windowState().baseline() && windowState().catalog().has(kind) &&
                   windowState().baseline()->catalog->has(kind);
        };
        if (!choice().bytes && !bothHave(FileKind::Dump) && bothHave(FileKind::Program)) {
            const auto* size = std::ranges::find(kCompareChoices, ByteLevel::Size, &CompareChoice::bytes);
            level_->setCurrentIndex(static_cast<int>(size - kCompareChoices.begin()));
        }
    }

    void forget() override { summary_->setSummary({}); }

    void refresh() override {
        const std::optional<Snapshot>& other = windowState().baseline();
        level_->setEnabled(other.has_value());
        swap_->setEnabled(other.has_value());
        const CompareLevel level = choice().times;
        const std::optional<ByteLevel> bytes = choice().bytes;
        const std::optional<Explanation> why =
            bytes || level == CompareLevel::Methods ? std::nullopt : whyNoRuns();
        if (!other || why) {
            query_.cancel();
            content_->explain(why.value_or(Explanation{
                tr("Choose another build to compare with"),
                tr("Use the buttons above to open its folder, its files or its saved session. That build "
                   "becomes the base, and the one that is open now is the new build. To do the same in CI:"),
                "etscope-cli compare modules --base old/ --new new/ --fail-over 5"}));
            return;
        }
        ReportView* view = bytes ? sizes_ : level == CompareLevel::Methods ? methods_ : table_;
        query_.ask(
            [options = SideBySideOptions{level, windowState().filter(), openIsBase_, other->scale}, bytes](
                const Workspace& workspace, const Progress& progress) {
                return compareBuilds(workspace, options, bytes, progress);
            },
            [this, view](CompareAnswer answer) {
                summary_->setSummary(answer.summary);
                bars_->scaleTo(answer.table);
                view->setTable(std::move(answer.table));
                tables_->setCurrentWidget(view);
                content_->showContent();
            });
    }

    Query query_;
    bool openIsBase_ = false;
    QComboBox* level_;
    QPushButton* swap_;
    ChangeSummaryView* summary_;
    ReportView* table_;
    ReportView* methods_;
    ReportView* sizes_;
    QStackedWidget* tables_;
    SignedBarDelegate* bars_;
    EmptyState* content_;
};

}  // namespace

Page* makeComparePage(WindowState& windowState) {
    return new ComparePage(windowState);
}

}  // namespace etscope
