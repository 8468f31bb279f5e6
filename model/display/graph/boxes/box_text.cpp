#include "model/display/graph/boxes/box_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "model/display/graph/boxes/box_titles.h"
#include "model/queries/graph/graph_nodes.h"
#include "model/queries/graph/refusals.h"
#include "model/reports/table/cell_text.h"

namespace etscope {
namespace {

constexpr std::size_t kLongestLine = 56;
constexpr std::size_t kFallbacksOnBox = 3;
constexpr std::size_t kFallbacksInTooltip = 10;

void appendPart(std::string& text, std::string_view separator, std::string_view part) {
    text.append(text.empty() || part.empty() ? "" : separator).append(part);
}

std::string boxLine(std::string_view text) {
    return shortened(printable(text), kLongestLine);
}

/// `118 M MACs`.
std::string briefMacs(std::int64_t macs) {
    constexpr std::array kPrefixes{"k", "M", "G", "T"};
    if (macs < 1000) {
        return formatCount(macs, "MAC");
    }
    double scaled = static_cast<double>(macs) / 1000;
    std::size_t prefix = 0;
    for (; scaled >= 1000 && prefix + 1 < kPrefixes.size(); ++prefix) {
        scaled /= 1000;
    }
    return fmt::format("{} {} MACs", formatNumber(scaled), kPrefixes.at(prefix));
}

struct FallbackReason {
    std::string brief;
    std::string sentence;
};

std::string briefReason(const Refusal& refusal) {
    // In the order of Reason.
    constexpr std::array kWords{"reason not known",     "unsupported operator",     "unsupported type",
                                "unsupported argument", "unsupported rank",         "dynamic shape",
                                "weights not constant", "quantisation does not fit"};
    static_assert(kWords.size() == namesOf(Reason()).size());
    return refusal.rule == "added-by-exporter" ? "added by the exporter"
                                               : kWords.at(static_cast<std::size_t>(refusal.reason));
}

class BoxCaptioner {
public:
    explicit BoxCaptioner(const BoxContext& context)
        : context_(context), method_(context.method), flow_(method_.flow), guests_(context.costs.size()) {
        for (const VertexId id : flow_.vertices.ids()) {
            const BoxId box = context.tree.boxOf(id);
            const std::optional<VertexId> shown = context.tree.boxes()[box].vertex;
            if (shown && method_.folds[id].host == shown && !context.drawn.has(id)) {
                guests_[box].push_back(id);
            }
        }
        for (const BoxId id : context.costs.ids()) {
            if (context.measure && !context.tree.boxes()[id].isOpen) {
                greatest_ = std::max(greatest_, context.costs[id].in(*context.measure).value_or(0));
            }
        }
    }

    Box caption(BoxId id) const {
        const BoxPlan& plan = context_.tree.boxes()[id];
        const BoxCost& cost = context_.costs[id];
        Box box{.key = plan.key(), .parent = plan.parent, .end = plan.end};
        box.isDrawnOnce = !plan.rolls.empty() && plan.rolls.back().second == id;
        if (box.isDrawnOnce ||
            (plan.group && method_.nesting.groups[*plan.group].kind == GroupKind::Repeat)) {
            box.repeat = box.isDrawnOnce ? plan.rolls.back().first : plan.group;
        }
        box.places = placesOf(cost);
        box.isOnePartition = box.places.size() == 1 && std::ssize(cost.calls) > 0 &&
                             std::ssize(cost.calls) <= turnsOf(method_, context_.tree.boxes()[plan.parent]);
        if (context_.measure) {
            box.cost = costText(cost, *context_.measure);
            const std::optional<double> amount = cost.in(*context_.measure);
            box.heat =
                amount && greatest_ > 0 ? std::optional(std::min(*amount / greatest_, 1.0)) : std::nullopt;
        }
        plan.vertex ? captionVertex(box, id) : captionGroup(box, id);
        addFigures(box, id);
        box.title = boxLine(box.title);
        box.subtitle = boxLine(box.subtitle);
        return box;
    }

private:
    static std::vector<PlaceShare> placesOf(const BoxCost& cost) {
        double ticks = 0;
        for (const auto& [place, part] : cost.byPlace) {
            ticks += part.ticks;
        }
        std::vector<PlaceShare> places;
        for (const auto& [place, part] : cost.byPlace) {
            const double nodes =
                static_cast<double>(part.nodes) / static_cast<double>(std::max<std::int64_t>(cost.nodes, 1));
            places.push_back({place.first, std::string(place.second),
                              ticks > 0 && !cost.timeIsPartial ? part.ticks / ticks : nodes});
        }
        return places;
    }

    std::string costText(const BoxCost& cost, CostMeasure measure) const {
        if (!cost.in(measure)) {
            return {};
        }
        if (measure == CostMeasure::Time) {
            return fmt::format("{}{}{}{}", cost.timeIsPartial ? markSign(Mark::Kind::AtLeast) : "",
                               cost.timeIsInferred ? markSign(Mark::Kind::Inferred) : "",
                               cost.timeIsEstimated ? markSign(Mark::Kind::Estimated) : "",
                               formatDuration(*cost.time, context_.profile.timeScale()));
        }
        const Tally tally = measure == CostMeasure::Work ? *cost.macs : *cost.weightBytes;
        return (tally.isBound() ? "≤" : "") +
               (measure == CostMeasure::Work ? briefMacs(tally.count) : formatBytes(tally.count));
    }

    /// The shape of the first weight that it takes, which is the filter or the matrix.
    std::string_view weightShapeOf(BoxId id) const {
        const auto weight = std::ranges::find_if(guests_[id], [&](VertexId guest) {
            return flow_.vertices[guest].kind == VertexKind::Weight &&
                   flow_.vertices[guest].result.find('x') != std::string_view::npos;
        });
        const std::string_view tensor = weight == guests_[id].end() ? "" : flow_.vertices[*weight].result;
        return tensor.substr(0, tensor.ends_with(" float32") ? tensor.find(' ') : tensor.size());
    }

    void captionVertex(Box& box, BoxId id) const {
        constexpr std::array kKinds{BoxKind::Operator, BoxKind::Terminal, BoxKind::Terminal, BoxKind::Weight,
                                    BoxKind::Branch};
        const VertexId shown = box.key.vertex;
        const FlowVertex& vertex = flow_.vertices[shown];
        box.kind = kKinds.at(static_cast<std::size_t>(vertex.kind));
        std::string operators(vertexTitle(vertex));
        std::string folded;
        for (const VertexId guest : guests_[id]) {
            const FlowVertex& other = flow_.vertices[guest];
            if (method_.folds[guest].kind == FoldKind::Fused) {
                appendPart(operators, " + ", vertexTitle(other));
            }
            folded += fmt::format(
                "\n{} {} {}",
                method_.folds[guest].kind == FoldKind::Fused ? "Inferred to be fused in:" : "With",
                other.kind == VertexKind::Weight ? other.name : vertexTitle(other), other.result);
        }
        const std::string module = groupTitle(method_, context_.tree, id);
        const bool isModule = flow_.isFromRecord && !module.empty();
        box.title = isModule ? module : operators;
        box.subtitle = isModule ? operators : module;
        appendPart(box.subtitle, " · ", weightShapeOf(id));

        box.tooltip = vertex.name;
        if (vertex.node) {
            appendPart(
                box.tooltip, "\n",
                "Node " + graphNodes(context_.profile, method_.workload->method).find(vertex.node)->name);
            appendPart(box.tooltip, " in ", flow_.scopes[vertex.scope].name);
        }
        appendPart(box.tooltip, "\n", vertex.result);
        box.tooltip += folded;
        if (isFallback(vertex)) {
            const FallbackReason reason = reasonOf(shown);
            box.notes.push_back(boxLine(reason.brief));
            appendPart(box.tooltip, "\n", reason.sentence);
            std::erase(box.notes, "");
        }
    }

    bool isFallback(const FlowVertex& vertex) const {
        return vertex.placement.place == NodePlace::Cpu && !context_.costs[kRootBox].calls.empty();
    }

    FallbackReason reasonOf(VertexId id) const {
        const std::optional<OperatorId> row = method_.charges.rowOf[id];
        const std::optional<NodeId> node = flow_.vertices[id].node;
        if (!row && !node) {
            return {};
        }
        Refusal refusal = node ? refusalOf(context_.profile, method_.workload->method, *node)
                               : refusalOf(context_.profile, *row);
        // Without a record few reasons are known, and saying so on each box would be noise.
        return {node || refusal.reason != Reason::Unknown ? briefReason(refusal) : "",
                std::move(refusal.detail)};
    }

    void captionGroup(Box& box, BoxId id) const {
        const BoxPlan& plan = context_.tree.boxes()[id];
        const BoxCost& cost = context_.costs[id];
        const VertexGroup& group = method_.nesting.groups[*plan.group];
        const Scope& scope =
            flow_.scopes[method_.nesting
                             .groups[group.kind == GroupKind::Repeat ? group.firstTurn : *plan.group]
                             .scope];
        box.kind = plan.isOpen ? BoxKind::Open : BoxKind::Closed;
        box.title = id == kRootBox ? "" : groupTitle(method_, context_.tree, id);
        if (scope.module && group.kind != GroupKind::Stretch) {
            box.subtitle = leafName(context_.profile.catalog().modules[*scope.module].className);
        }
        if (scope.isDecomposition) {
            box.subtitle = box.title == scope.clusterTitle ? "decomposed" : scope.clusterTitle;
        }
        box.tooltip = scope.name;
        appendPart(box.tooltip, "\n", box.subtitle);
        if (!plan.isOpen) {
            appendPart(box.subtitle, " · ", formatCount(cost.nodes, "node"));
            appendPart(box.subtitle, " · ",
                       cost.calls.size() > 1 ? formatCount(std::ssize(cost.calls), "partition") : "");
        }
        if (!context_.costs[kRootBox].calls.empty()) {
            addFallbacks(box, cost);
        }
    }

    std::string fallbackLine(std::string_view kind, const CostOfNodes& nodes) const {
        const FlowVertex& example = flow_.vertices[nodes.example];
        if (kind != example.name) {
            return fmt::format("{} of {}", formatCount(nodes.nodes, "part"), kind);
        }
        std::string line(vertexTitle(example));
        appendPart(line, " × ", nodes.nodes > 1 ? formatCount(nodes.nodes) : "");
        appendPart(line, ": ", reasonOf(nodes.example).brief);
        return line;
    }

    /// The costliest operators on the CPU, each with the reason of its first node.
    void addFallbacks(Box& box, const BoxCost& cost) const {
        std::vector<std::pair<std::string_view, CostOfNodes>> kinds(cost.onCpu.begin(), cost.onCpu.end());
        std::ranges::stable_sort(kinds, std::greater{}, [](const auto& kind) {
            return std::pair(kind.second.ticks, kind.second.nodes);
        });
        const std::size_t onBox = kinds.size() > kFallbacksOnBox ? kFallbacksOnBox - 1 : kinds.size();
        for (std::size_t place = 0; place < std::min(kinds.size(), kFallbacksInTooltip); ++place) {
            const std::string line = fallbackLine(kinds[place].first, kinds[place].second);
            appendPart(box.tooltip, "\n", "On the CPU: " + line);
            if (place < onBox && box.kind == BoxKind::Closed) {
                box.notes.push_back(boxLine(line));
            }
        }
        if (kinds.size() > onBox && box.kind == BoxKind::Closed) {
            box.notes.push_back(fmt::format("and {} more types on the CPU", kinds.size() - onBox));
        }
    }

    void addFigures(Box& box, BoxId id) const {
        const BoxPlan& plan = context_.tree.boxes()[id];
        const BoxCost& cost = context_.costs[id];
        const auto add = [&](std::string_view name, const std::string& value) {
            appendPart(box.tooltip, "\n", value.empty() ? "" : fmt::format("{}: {}", name, value));
        };
        if (const int turns = turnsOf(method_, plan); turns > 1) {
            appendPart(
                box.tooltip, "\n",
                fmt::format("The figures are sums over {} layers that are alike.", formatCount(turns)));
        }
        for (const auto& [place, part] : cost.byPlace) {
            std::string text = formatCount(part.nodes, "node");
            if (place.first == NodePlace::Delegate && cost.calls.size() == 1) {
                text += fmt::format(" in call #{}", cost.calls.begin()->value());
            }
            add(placeTitle(place.first, place.second),
                text + (plan.vertex && cost.placeIsInferred ? " (inferred)" : ""));
        }
        std::string time = costText(cost, CostMeasure::Time);
        if (const std::optional<double> share =
                cost.time ? method_.workload->share(*cost.time) : std::nullopt) {
            time += fmt::format(" per run ({})", formatShare(*share));
        }
        add("Time", time);
        add("Work", costText(cost, CostMeasure::Work));
        add("Weights", costText(cost, CostMeasure::Weights));
        if (cost.timeIsPartial) {
            appendPart(box.tooltip, "\n",
                       "The backend does not time all of this separately. The rest counts towards the module "
                       "around it.");
        }
    }

    const BoxContext& context_;
    const MethodFlow& method_;
    const Flow& flow_;
    /// The vertices that are drawn with the one that a box shows.
    IdVector<BoxId, std::vector<VertexId>> guests_;
    double greatest_ = 0;
};

}  // namespace

IdVector<BoxId, Box> captionedBoxes(const BoxContext& context) {
    const BoxCaptioner captioner(context);
    IdVector<BoxId, Box> boxes;
    for (const BoxId id : context.costs.ids()) {
        context.progress.stopIfCancelled();
        boxes.add(captioner.caption(id));
    }
    return boxes;
}

}  // namespace etscope
