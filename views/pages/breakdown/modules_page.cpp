// The tree of modules beside their flame graph, and below them the operators of the chosen one.
#include <QCheckBox>
#include <QSplitter>
#include <QStackedWidget>
#include <algorithm>
#include <utility>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"
#include "model/reports/derived/flame_tree.h"
#include "model/reports/derived/operators_within.h"
#include "model/reports/table/subjects.h"
#include "views/charts/flame_graph.h"
#include "views/pages/breakdown/operator_table.h"
#include "views/pages/fold_box.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/table/report_view.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

struct ModuleList {
    Listing listed;
    QString legend;
};

struct ModuleFlame {
    FlameTree tree;
    std::vector<FlameBox> boxes;
};

QString markLegendOf(const Listing& modules) {
    const std::set<Mark::Kind> marks = modules.markKinds();
    QStringList entries;
    if (marks.contains(Mark::Kind::AtLeast)) {
        entries += QObject::tr("≥ means at least");
    }
    if (marks.contains(Mark::Kind::Inferred)) {
        entries += QObject::tr("~ and italics mean inferred");
    }
    if (marks.contains(Mark::Kind::Estimated)) {
        entries += QObject::tr("≈ means estimated");
    }
    return entries.join(" · ");
}

ModuleList readModuleList(const Profile& profile, const Filter& filter, bool byClass,
                          const Progress& progress) {
    const Listing listed = byClass ? Listing(runReport("module-classes", profile, filter, progress))
                                   : moduleListing(profile, filter, progress);
    return {listed, markLegendOf(listed)};
}

ModuleFlame readModuleFlame(const Profile& profile, const Filter& filter, const Progress& progress) {
    ModuleFlame flame{flameTree(profile, filter, progress)};
    flame.boxes =
        *lastResult(profile, flame.tree.listing.source, [&] { return layOutFlame(flame.tree.listing); });
    return flame;
}

class ModulesPage : public Page {
public:
    explicit ModulesPage(WindowState& windowState)
        : Page(windowState),
          modulesQuery_(windowState),
          flameQuery_(windowState),
          operatorsQuery_(windowState),
          fold_(foldBox(windowState, "foldRepeats")),
          byClass_(new QCheckBox(tr("Group by &class"))),
          tree_(new ReportView(windowState, {"modules",
                                             tr("Modules"),
                                             {"module", "total", "share", "p50", "self", "gflops", "macs",
                                              "weight_bytes", "class"},
                                             false})),
          classes_(new ReportView(windowState, {"module-classes",
                                                tr("Module classes"),
                                                {"class", "total", "share", "p50", "self", "instances"},
                                                false})),
          lists_(new QStackedWidget),
          flame_(new FlameGraph(tr("Flame graph of modules"))),
          legend_(mutedLabel()),
          scopeTitle_(headingLabel()),
          operators_(
              new ReportView(windowState, operatorTable("module-operators", tr("Operators of the module")))) {
        layOut();
        connect(fold_, &QCheckBox::clicked, this, &ModulesPage::followFolding);
        connect(byClass_, &QCheckBox::toggled, this, [this] { invalidate(); });
        linkToSelection(*flame_, windowState);
    }

private:
    void layOut() {
        byClass_->setObjectName("groupByClass");
        byClass_->setToolTip(tr("Add up all modules of the same class, such as every Linear"));
        operators_->setEmptyText(tr("No operator here matches the filter."));
        lists_->addWidget(tree_);
        lists_->addWidget(classes_);
        QWidget* modules =
            rememberedSplitter("moduleFlame", Qt::Horizontal, {{lists_, 430, 1}, {flame_, 370, 3}});
        QWidget* operators = stacked({optionRow({scopeTitle_}), operators_});
        content_ = new EmptyState(stacked(
            {optionRow({fold_, byClass_, nullptr, legend_}),
             rememberedSplitter("moduleOperators", Qt::Vertical, {{modules, 350, 2}, {operators, 220, 1}})}));
        fillWith(*this, content_);
    }

    /// A selected module follows its row, so that the details pane shows the row's figures.
    void followFolding(bool folded) {
        Subject chosen = windowState().selection();
        if (chosen.module && !chosen.instruction && !chosen.op) {
            const std::string path = *chosen.module;
            if (folded) {
                beforeFolding_ = path;
                chosen.module = foldRepeats(path);
            } else if (foldRepeats(beforeFolding_) == path) {
                chosen.module = beforeFolding_;
            } else if (path.find('*') != std::string::npos) {
                chosen = {.method = chosen.method};
            }
            windowState().select(chosen);
        }
    }

    std::optional<Explanation> whyNoModules() const {
        const Catalog& catalog = windowState().catalog();
        if (!catalog.has(FileKind::Record)) {
            return missingFile(FileKind::Record);
        }
        // Without runs, a record still shows its modules.
        return windowState().filter().method ? std::nullopt : whyNoRuns();
    }

    void refresh() override {
        operatorsAreStale_ = true;
        if (const std::optional<Explanation> why = whyNoModules()) {
            modulesQuery_.cancel();
            flameQuery_.cancel();
            content_->explain(*why);
            return;
        }
        tree_->setEmptyText(windowState().filter().foldRepeats
                                ? tr("No module's path or class matches the filter. To find one layer by its "
                                     "number, untick Fold repeated layers.")
                                : tr("No module's path or class matches the filter."));
        const bool byClass = byClass_->isChecked();
        modulesQuery_.ask(
            [filter = windowState().filter(), byClass](const Profile& profile, const Progress& progress) {
                return readModuleList(profile, filter, byClass, progress);
            },
            [this, list = byClass ? classes_ : tree_](ModuleList modules) {
                legend_->setText(modules.legend);
                list->setListing(std::move(modules.listed));
                lists_->setCurrentWidget(list);
                content_->showContent();
            });
        // Asked apart, so that the window fills the list meanwhile.
        flameQuery_.ask(
            [filter = windowState().filter()](const Profile& profile, const Progress& progress) {
                return readModuleFlame(profile, filter, progress);
            },
            [this](ModuleFlame flame) {
                flame_->setEmptyText(
                    whyNoRuns().value_or(Explanation{tr("No time was recorded for any module.")}).title);
                flame_->setTree(std::move(flame.tree), std::move(flame.boxes));
            });
    }

    void forget() override {
        scope_ = {};
        beforeFolding_.clear();
        flame_->setEmptyText({});
        flame_->setTree({}, {});
    }

    /// Choosing one of the listed operators must not replace the list that it was chosen from.
    Subject scopeFor(const Subject& selection) const {
        const Catalog& catalog = windowState().catalog();
        const auto op = selection.firstOperator();
        if (op && focusWidget() == operators_ && scope_.method == selection.method &&
            covers(catalog, scope_, catalog.operators[*op])) {
            return scope_;
        }
        const std::string method = windowState().filter().method.value_or("");
        if (selection.moduleClass && !selection.module) {
            return {.method = method, .moduleClass = selection.moduleClass};
        }
        return {.method = method, .module = selection.module.value_or("")};
    }

    void showSelection() override {
        const Subject& selection = windowState().selection();
        const Subject scope = scopeFor(selection);
        const Subject marked = selection.module || selection.moduleClass ? scope
                               : !selection.operators.empty()            ? selection
                                                                         : Subject{};
        tree_->highlight(marked);
        classes_->highlight(marked);
        flame_->highlight(selection, {windowState().catalog(), selection});
        if (std::exchange(operatorsAreStale_, false) || scope != scope_) {
            scope_ = scope;
            listOperators();
        }
    }

    void listOperators() {
        operatorsQuery_.ask(
            [filter = windowState().filter(), scope = scope_](const Profile& profile,
                                                              const Progress& progress) {
                return operatorsWithin(profile, filter, scope, progress);
            },
            [this](Listing listing) {
                const std::string name = scope_.module.value_or(scope_.moduleClass.value_or(""));
                scopeTitle_->setText(name.empty() ? tr("All operators")
                                                  : tr("Operators in %1").arg(toQString(printable(name))));
                operators_->setListing(std::move(listing));
            });
    }

    Query modulesQuery_;
    Query flameQuery_;
    Query operatorsQuery_;
    QCheckBox* fold_;
    QCheckBox* byClass_;
    ReportView* tree_;
    ReportView* classes_;
    QStackedWidget* lists_;
    FlameGraph* flame_;
    QLabel* legend_;
    QLabel* scopeTitle_;
    ReportView* operators_;
    EmptyState* content_ = nullptr;
    /// The module or class whose operators are listed.
    Subject scope_;
    /// The selected module, to return to when the layers are unfolded.
    std::string beforeFolding_;
    bool operatorsAreStale_ = true;
};

}  // namespace

Page* makeModulesPage(WindowState& windowState) {
    return new ModulesPage(windowState);
}

}  // namespace etscope
