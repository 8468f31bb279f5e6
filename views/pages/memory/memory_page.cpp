// The chosen method's planned memory as a map, and below it the tensors at its peak.
#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>
#include <algorithm>
#include <utility>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/queries/program_labels.h"
#include "model/reports/report.h"
#include "model/reports/table/cell_text.h"
#include "views/pages/memory/memory_chart.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/table/report_pane.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

class MemoryPage : public Page {
public:
    explicit MemoryPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          delegatesQuery_(windowState),
          inDelegates_(selectableLabel()),
          summary_(headingLabel()),
          caveat_(mutedLabel()),
          choice_(mutedLabel()),
          arenas_(new QComboBox),
          chart_(new MemoryChart),
          map_(new EmptyState(stacked({optionRow({summary_, nullptr, arenas_}), caveat_, choice_, chart_}))) {
        arenas_->setObjectName("arena");
        arenas_->setAccessibleName(tr("Arena"));
        arenas_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        caveat_->setContentsMargins(10, 0, 10, 2);
        choice_->setContentsMargins(10, 0, 10, 6);
        inDelegates_->setObjectName("delegateMemory");
        inDelegates_->setContentsMargins(10, 4, 10, 6);
        inDelegates_->hide();
        auto* plan = new QWidget;
        auto* column = new QVBoxLayout(plan);
        column->setContentsMargins({});
        column->addWidget(map_, 1);
        column->addWidget(inDelegates_);
        summary_->setObjectName("memorySummary");
        chart_->setEmptyText(tr("No tensor is kept in this buffer."));
        fillWith(*this, rememberedSplitter("memory", Qt::Vertical, {{plan, 350, 2}, {makeTables(), 210, 1}}));
        connect(arenas_, &QComboBox::activated, this, &MemoryPage::showArena);
        connect(chart_, &MemoryChart::choiceChanged, this, [this] {
            const QString choice = chart_->describeChoice();
            choice_->setText(choice.isEmpty() ? tr("Each box is a tensor: its height is its size, and its "
                                                   "width is how long it is needed. Select one for details.")
                                              : choice);
        });
        linkToSelection(*chart_, windowState);
    }

private:
    QWidget* makeTables() const {
        const QString none = tr("The program reserves no memory for this method's tensors.");
        const std::vector<std::string> columns{"bytes", "share", "op",   "module", "shape",
                                               "dtype", "first", "last", "role"};
        return reportTabs(
            windowState(), "memory",
            {{"peak-tensors", tr("At the peak"), columns, none},
             {"lifetimes", tr("All tensors"), columns, none},
             {"memory", tr("Arenas"), {}, none},
             {"delegate-memory",
              tr("Inside delegates"),
              {"instruction", "estimated_live_bytes", "peak_module", "peak_op", "backend", "module"},
              tr("Memory inside delegates is estimated from the ETRecord. Either that is not open, or this "
                 "method calls no delegate.")},
             {"allocations",
              tr("Logged allocations"),
              {},
              tr("The ETDump holds no allocations. The runtime logs none itself; your app can, by calling "
                 "track_allocation() on its event tracer.")}});
    }

    void refresh() override {
        const QString scope = tr(
            "Delegates allocate their own memory on top of this. Tensors that share space are counted once.");
        caveat_->setText((toQString(programCaveat(windowState().catalog())) + " " + scope).trimmed());
        query_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return readMemoryMaps(profile, filter, progress);
            },
            [this](std::vector<ArenaMap> maps) { setMaps(std::move(maps)); });
        delegatesQuery_.ask(
            [filter = windowState().filter().runsOnly()](const Profile& profile, const Progress& progress) {
                return runReport("delegate-memory", profile, filter, progress);
            },
            [this](const Table& calls) { showLargestCall(calls); });
    }

    void showLargestCall(const Table& calls) {
        const std::size_t bytes = calls.columnIndex("estimated_live_bytes");
        const bool isKnown = !calls.rows.empty() && numberIn(calls.rows.front().cells[bytes]) > 0;
        inDelegates_->setVisible(isKnown);
        if (!isKnown) {
            return;
        }
        const auto text = [&](std::string_view column) {
            return toQString(printable(displayText(calls, calls.rows.front(), calls.columnIndex(column))));
        };
        const QString call = calls.rows.size() > 1
                                 ? tr("the largest of %1 delegate calls").arg(calls.rows.size())
                                 : tr("the %1 call").arg(text("backend"));
        const QString module = text("peak_module");
        inDelegates_->setText(tr("On top of the planned memory, %1 holds %2 of activations (estimated)%3")
                                  .arg(call, text("estimated_live_bytes"),
                                       module.isEmpty() ? "" : tr(", with the peak in %1").arg(module)));
    }

    void setMaps(std::vector<ArenaMap> maps) {
        maps_ = std::move(maps);
        const QString before = arenas_->currentText();
        arenas_->clear();
        for (const ArenaMap& map : maps_) {
            const QString title = tr("%1, arena %2").arg(toQString(map.method), QString::number(map.arena));
            const std::string device = map.device.value_or("cpu");
            arenas_->addItem(device == "cpu" ? title : tr("%1 on %2").arg(title, toQString(device)));
        }
        arenas_->setVisible(maps_.size() > 1);
        if (maps_.empty()) {
            map_->explain(whyNoMap());
            return;
        }
        arenas_->setCurrentIndex(std::max(arenas_->findText(before), 0));
        showArena(arenas_->currentIndex());
        map_->showContent();
    }

    Explanation whyNoMap() const {
        if (std::ranges::count(windowState().catalog().files, FileKind::Program, &FileInfo::kind) == 0) {
            return missingFile(FileKind::Program);
        }
        return {tr("This method reserves no memory"),
                tr("Your app provides its inputs and outputs, and all other tensors live inside delegates.")};
    }

    void showArena(int index) {
        const ArenaMap& map = maps_.at(index);
        summary_->setText(
            tr("%1 planned at export for tensors. At most %2 is in use at once, at instruction %3")
                .arg(toQString(formatBytes(map.plannedBytes)), toQString(formatBytes(map.peak.bytes)))
                .arg(map.peak.from));
        chart_->setMap(map);
    }

    void showSelection() override {
        chart_->highlight(windowState().selection(), {windowState().catalog(), windowState().selection()});
    }

    void forget() override {
        maps_.clear();
        arenas_->clear();
        summary_->clear();
        inDelegates_->hide();
        chart_->setMap({});
    }

    Query query_;
    Query delegatesQuery_;
    QLabel* inDelegates_;
    std::vector<ArenaMap> maps_;
    QLabel* summary_;
    QLabel* caveat_;
    QLabel* choice_;
    QComboBox* arenas_;
    MemoryChart* chart_;
    EmptyState* map_;
};

}  // namespace

Page* makeMemoryPage(WindowState& windowState) {
    return new MemoryPage(windowState);
}

}  // namespace etscope
