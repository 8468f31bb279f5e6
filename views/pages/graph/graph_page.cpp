// The method's data flow, nested by module, with its time, its partitions and the reasons for its fallbacks.
#include <QMenu>
#include <map>

#include "views/pages/graph/graph_chart.h"
#include "views/pages/graph/graph_controls.h"
#include "views/pages/page.h"
#include "views/pages/subject_links.h"
#include "views/state/query.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/section.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

void toggleMember(std::set<GroupId>& groups, GroupId group) {
    if (groups.erase(group) == 0) {
        groups.insert(group);
    }
}

class GraphPage : public Page {
public:
    explicit GraphPage(WindowState& windowState)
        : Page(windowState),
          query_(windowState),
          chart_(new GraphChart),
          controls_(new GraphControls(*chart_)),
          hint_(mutedLabel()),
          content_(new EmptyState(sectionColumn({{controls_}, {chart_, 1}, {hint_}}))) {
        fillWith(*this, content_);
        chart_->setEmptyText(tr("Laying out the graph…"));
        showHint({});
        // Before the link, so that the page knows its own choice when the selection changes.
        connect(chart_, &Chart::chosen, this, [this](const Subject& subject) { shownSelection_ = subject; });
        connect(chart_, &Chart::menuOpening, this, &GraphPage::addBoxActions);
        linkToSelection(*chart_, windowState);
        connect(chart_, &GraphChart::toggled, this,
                [this](GroupId group) { change(&OpenedGroups::open, group); });
        connect(controls_, &GraphControls::optionsChanged, this, &GraphPage::ask);
        connect(controls_, &GraphControls::matchWanted, this, &GraphPage::stepToMatch);
    }

private:
    QWidget* keyboardHome() const override { return chart_; }

    void forget() override {
        query_.cancel();
        opened_.clear();
        method_.reset();
        clear();
    }

    void clear() {
        chart_->setPicture(nullptr, {}, {});
        shownSelection_ = {};
        step_.reset();
    }

    /// showSelection() follows, and asks.
    void refresh() override {
        if (std::exchange(method_, windowState().filter().method) != method_) {
            clear();
        }
    }

    void showSelection() override {
        const Subject& selection = windowState().selection();
        reveals_ = reveals_ || std::exchange(shownSelection_, selection) != selection;
        ask();
    }

    /// A newer request voids this one, so what it should reveal is kept until a picture has come.
    void ask() {
        if (!method_) {
            content_->explain(missingFile(FileKind::Record));
            return;
        }
        GraphRequest request{.filter = windowState().filter(),
                             .selection = windowState().selection(),
                             .options = controls_->options(),
                             .room = chart_->room(),
                             .step = step_};
        const bool isLocal = request.options.showsNeighbourhood;
        request.revealsSelection = reveals_ || (isLocal != wasLocal_);
        if (const auto opened = opened_.find(*method_); opened != opened_.end()) {
            request.opened = opened->second;
        }
        query_.ask([request](const Profile& profile,
                             const Progress& progress) { return drawGraph(profile, request, progress); },
                   [this, isLocal, method = *method_](GraphPicture picture) {
                       if (method == method_) {
                           showPicture(std::make_shared<const GraphPicture>(std::move(picture)), isLocal);
                       }
                   });
    }

    void showPicture(const std::shared_ptr<const GraphPicture>& picture, bool isLocal) {
        reveals_ = false;
        if (picture->boxes.empty()) {
            clear();
            content_->explain(whyNoGraph());
            return;
        }
        content_->showContent();
        opened_[*method_] = picture->opened;
        controls_->follow(*picture);
        showHint(picture->caveat);
        const bool isAfresh = std::exchange(wasLocal_, isLocal) != isLocal;
        chart_->setPicture(picture, controls_->colors(),
                           isAfresh ? GraphChart::Framing::Afresh : GraphChart::Framing::Kept);
        if (std::exchange(step_, std::nullopt) && picture->focus) {
            shownSelection_ = picture->boxes[*picture->focus].subject;
            windowState().select(shownSelection_);
        }
    }

    void showHint(const std::string& caveat) {
        hint_->setText(tr("Double-click a module to open or close it. Drag to pan, Ctrl+wheel to zoom, arrow "
                          "keys to follow edges. %1")
                           .arg(toQString(caveat))
                           .trimmed());
    }

    Explanation whyNoGraph() const {
        const Catalog& catalog = windowState().catalog();
        if (!catalog.has(FileKind::Program) && !catalog.has(FileKind::Record)) {
            return missingFile(FileKind::Record);
        }
        if (!catalog.knownMethod(method_->substr(0, method_->find(':')))) {
            return {tr("It is not known which method these runs belong to"),
                    tr("Choose another method, or use Assign or Split Runs on the Methods page.")};
        }
        return {tr("These files hold no graph of this method"),
                tr("Add the .pte or the ETRecord. If this is a session that an earlier etscope saved, open "
                   "its original files instead.")};
    }

    void change(std::set<GroupId> OpenedGroups::*groups, GroupId group) {
        if (!chart_->isEmpty()) {
            toggleMember(opened_[*method_].*groups, group);
            ask();
        }
    }

    void stepToMatch(bool forward) {
        const std::optional<BoxId> box = chart_->current();
        const BoxKey* key = box ? &chart_->picture()->boxes[*box].key : nullptr;
        step_ = {key != nullptr ? std::optional(key->vertex) : std::nullopt, forward};
        ask();
    }

    void addBoxActions(QMenu& menu, std::optional<QPoint> point) {
        const std::optional<BoxId> id = point ? chart_->boxUnder(*point) : chart_->current();
        if (!id) {
            return;
        }
        const Box& box = chart_->picture()->boxes[*id];
        const auto offer = [&](const QString& text, std::set<GroupId> OpenedGroups::*groups, GroupId group) {
            menu.addAction(text, this, [this, groups, group] { change(groups, group); });
        };
        if (box.key.group) {
            offer(box.kind == BoxKind::Open ? tr("Close") : tr("Open"), &OpenedGroups::open, *box.key.group);
        }
        if (const std::optional<GroupId> repeat = box.repeat) {
            menu.addAction(box.isDrawnOnce ? tr("Draw Each Layer") : tr("Draw the Layer Once"), this,
                           [this, repeat] {
                               opened_[method_.value_or("")].open.insert(*repeat);
                               change(&OpenedGroups::unrolled, *repeat);
                           });
        }
        menu.addSeparator();
    }

    Query query_;
    GraphChart* chart_;
    GraphControls* controls_;
    QLabel* hint_;
    EmptyState* content_;

    std::optional<std::string> method_;
    /// By method.
    std::map<std::string, OpenedGroups> opened_;
    Subject shownSelection_;
    bool reveals_ = false;
    std::optional<MatchStep> step_;
    /// Whether the chart shows only a neighbourhood.
    bool wasLocal_ = false;
};

}  // namespace

Page* makeGraphPage(WindowState& windowState) {
    return new GraphPage(windowState);
}

}  // namespace etscope
