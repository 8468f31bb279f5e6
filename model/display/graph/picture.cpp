#include "model/display/graph/picture.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/display/graph/boxes/box_subjects.h"
#include "model/display/graph/boxes/box_text.h"
#include "model/display/graph/boxes/reveal.h"
#include "model/display/graph/layout/arrange.h"

namespace etscope {
namespace {

/// They bound the time to the first picture, and that to show a selection of thousands.
constexpr int kMostTrialLayouts = 16;
constexpr std::size_t kMostRevealed = 200;

/// Of the drawn vertices.
constexpr double kLeastShareToOpen = 0.1;
constexpr double kShareThatMustOpen = 0.6;

class GraphDrawer {
public:
    GraphDrawer(const Profile& profile, const MethodFlow& method, const GraphRequest& request,
                const Progress& progress)
        : profile_(profile),
          method_(method),
          request_(request),
          progress_(progress),
          drawn_(request.options.showsHelpers ? method.withHelpers : method.withoutHelpers) {}

    GraphPicture draw() const {
        OpenedGroups opened = request_.opened ? *request_.opened : firstOpened();
        const std::vector<VertexSpan> selected =
            spansOf(request_.selection, profile_.catalog(), method_, drawn_);
        const bool filters = request_.filter.hidesRows();
        const std::vector<VertexId> matches =
            filters ? verticesPassing(request_.filter, profile_, method_, drawn_, progress_)
                    : std::vector<VertexId>();
        std::vector<VertexSpan> revealed = request_.revealsSelection ? selected : std::vector<VertexSpan>();
        if (const auto match =
                request_.step ? nextMatch(matches, *request_.step, method_.nesting, opened) : std::nullopt) {
            revealed = {{*match, match->next()}};
        }
        for (std::size_t span = 0; span < std::min(revealed.size(), kMostRevealed); ++span) {
            openAround(revealed[span], method_.nesting, opened);
        }
        BoxChoices choices{drawn_, opened};
        if (request_.options.showsNeighbourhood) {
            choices.only = neighbourhoodOf(request_.step ? revealed : selected, drawn_);
        }
        const BoxTree tree(method_, choices);
        GraphPicture picture = laidOut(tree);
        addSubjects(picture.boxes, profile_.catalog(), method_, tree);
        highlight(picture, tree, selected);
        if (filters) {
            dimAllBut(picture, tree, matches);
        }
        if (!revealed.empty()) {
            picture.focus = boxOfSpan(tree, revealed.front());
        }
        picture.caveat = caveat();
        picture.opened = std::move(opened);
        return picture;
    }

private:
    GraphPicture laidOut(const BoxTree& tree) const {
        const IdVector<BoxId, BoxCost> costs = costsOfBoxes(profile_.catalog(), method_, drawn_, tree);
        GraphPicture picture;
        for (const CostMeasure measure : {CostMeasure::Time, CostMeasure::Work, CostMeasure::Weights}) {
            if (std::ranges::any_of(costs,
                                    [&](const BoxCost& cost) { return cost.in(measure).has_value(); })) {
                picture.measures.push_back(measure);
                picture.measure =
                    !picture.measure || measure == request_.options.measure ? measure : picture.measure;
            }
        }
        picture.boxes = captionedBoxes({profile_, method_, drawn_, tree, costs, picture.measure, progress_});
        arrange(picture, tree, progress_);
        return picture;
    }

    /// Closed boxes of one depth and class, which open together.
    struct Batch {
        std::vector<GroupId> groups;
        int vertices = 0;
    };

    /// Tries the largest batch first, and none that is a small part of the model. A box that holds most of
    /// the model opens even if it does not fit, since closed it says nothing.
    OpenedGroups firstOpened() const {
        const double all = drawn_.countIn(method_.nesting.groups[method_.nesting.root].span);
        OpenedGroups opened;
        std::set<GroupId> tried;
        for (int trial = 0; trial < kMostTrialLayouts; ++trial) {
            const Batch batch = nextToOpen(BoxTree(method_, {drawn_, opened}), tried);
            if (batch.vertices < kLeastShareToOpen * all) {
                break;
            }
            OpenedGroups wider = opened;
            wider.open.insert(batch.groups.begin(), batch.groups.end());
            tried.insert(batch.groups.begin(), batch.groups.end());
            if ((batch.groups.size() == 1 && batch.vertices >= kShareThatMustOpen * all) || fits(wider)) {
                opened = std::move(wider);
            }
        }
        return opened;
    }

    bool fits(const OpenedGroups& opened) const {
        const Rect whole = laidOut(BoxTree(method_, {drawn_, opened})).boxes[kRootBox].rect;
        return whole.width <= request_.room.width && whole.height <= request_.room.height;
    }

    Batch nextToOpen(const BoxTree& tree, const std::set<GroupId>& tried) const {
        std::map<std::pair<int, std::string_view>, Batch> batches;
        IdVector<BoxId, int> depths(tree.boxes().size());
        for (const BoxId id : tree.boxes().ids()) {
            const BoxPlan& box = tree.boxes()[id];
            depths[id] = depths[box.parent] + 1;
            if (!box.isOpen && !box.vertex && !tried.contains(*box.group)) {
                const Scope& scope = method_.flow.scopes[method_.nesting.groups[*box.group].scope];
                const std::string_view kind =
                    scope.module ? profile_.catalog().modules[*scope.module].className : scope.clusterTitle;
                Batch& batch = batches[{depths[id], scope.call ? scope.name : kind}];
                batch.groups.push_back(*box.group);
                batch.vertices += drawn_.countIn(box.span);
            }
        }
        const auto best =
            std::ranges::max_element(batches, {}, [](const auto& entry) { return entry.second.vertices; });
        return best == batches.end() ? Batch() : best->second;
    }

    static BoxId boxOfSpan(const BoxTree& tree, VertexSpan span) {
        return tree.boxAround(span.first, VertexId(span.end.value() - 1));
    }

    void highlight(GraphPicture& picture, const BoxTree& tree,
                   const std::vector<VertexSpan>& selected) const {
        IdVector<BoxId, int> counts(picture.boxes.size());
        for (const VertexSpan& span : selected) {
            counts[boxOfSpan(tree, span)] += drawn_.countIn(span);
        }
        for (const BoxId id : counts.ids()) {
            const BoxPlan& box = tree.boxes()[id];
            const bool isWhole =
                box.vertex || counts[id] >= drawn_.countIn(method_.nesting.groups[*box.group].span);
            if (counts[id] > 0) {
                picture.boxes[id].highlight = isWhole ? Highlight::Selected : Highlight::HoldsSelection;
            }
        }
    }

    static void dimAllBut(GraphPicture& picture, const BoxTree& tree, const std::vector<VertexId>& matches) {
        picture.matches = std::ssize(matches);
        for (Box& box : picture.boxes) {
            box.isDimmed = true;
        }
        for (const VertexId match : matches) {
            for (BoxId id = tree.boxOf(match); picture.boxes[id].isDimmed; id = picture.boxes[id].parent) {
                picture.boxes[id].isDimmed = false;
            }
        }
    }

    std::string caveat() const {
        if (!method_.flow.isFromRecord) {
            return "This graph shows the instructions of the .pte. Add the ETRecord to see your modules.";
        }
        std::int64_t count = 0;
        FractionalTicks time;
        for (const Charge& charge : method_.charges.all) {
            count += charge.vertices.empty() ? 1 : 0;
            time.count += charge.vertices.empty() ? charge.mean.count : 0;
        }
        return count == 0
                   ? ""
                   : fmt::format("Not drawn, since no node is known for them: {} ({} per run).",
                                 formatCount(count, "operator"), formatDuration(time, profile_.timeScale()));
    }

    const Profile& profile_;
    const MethodFlow& method_;
    const GraphRequest& request_;
    const Progress& progress_;
    const DrawnFlow& drawn_;
};

}  // namespace

GraphPicture drawGraph(const Profile& profile, const GraphRequest& request, const Progress& progress) {
    const MethodFlow* method = methodFlow(profile, request.filter, progress);
    return method != nullptr ? GraphDrawer(profile, *method, request, progress).draw() : GraphPicture();
}

}  // namespace etscope
