#include "model/reports/derived/size_tree.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/queries/contents/stored_rows.h"
#include "model/queries/program_labels.h"
#include "model/reports/weight_cells.h"

namespace etscope {
namespace {

class SizeTreeBuilder {
public:
    SizeTreeBuilder(const Profile& profile, const Filter& filter)
        : profile_(profile),
          labels_(profile, {.method = filter.method}),
          fold_(filter.foldRepeats),
          nodes_(1) {}

    std::size_t groupNamed(const std::string& name) {
        const auto [known, isNew] = groups_.try_emplace(name, nodes_.size());
        return isNew ? addNode(0, {.title = name, .name = name}) : known->second;
    }

    /// Below `top`, with its ancestors.
    std::size_t moduleOf(std::size_t top, const WeightUseRow& use) {
        const std::string path = fold_ ? foldRepeats(use.module) : use.module;
        std::size_t node = top;
        for (std::size_t end = 0; end < path.size();) {
            end = std::min(path.find('.', end + 1), path.size());
            const auto [known, isNew] = modules_.try_emplace({top, path.substr(0, end)}, nodes_.size());
            if (isNew) {
                SizeNode module;
                module.name = known->first.second;
                module.subject = labels_.subjectOf(use.method, std::nullopt);
                module.subject->module = module.name;
                addNode(node, std::move(module));
            }
            node = known->second;
        }
        return node;
    }

    void addWeight(std::size_t parent, const StoredWeight& weight) {
        const WeightUseRow& use = weight.mainUse();
        SizeNode node{.bytes = weight.bytes,
                      .isCopy = weight.sameAs.has_value(),
                      .inferred = use.attribution == Attribution::Inferred};
        node.title = node.name =
            weight.uses.empty() ? "data that no operator is known to read" : weightTitle(use);
        node.detail =
            fmt::format("{}{}{}", use.dtype.empty() ? "" : fmt::format("{} {} ", use.dtype, use.shape),
                        weight.fileNumber ? "in " : "in no open file",
                        weight.part == kExternalPart ? weight.file : weight.part);
        if (const std::optional<OperatorId> op = labels_.subjectOf(use.method, use.instruction).op) {
            node.reader = profile_.catalog().operators[*op].backend;
            node.subject = subjectOfUse(labels_, use);
        }
        addNode(parent, std::move(node));
    }

    void addRest(std::size_t parent, const std::string& name, std::int64_t bytes) {
        addNode(parent, {.title = name, .name = name, .bytes = bytes});
    }

    std::vector<SizeNode> finish() {
        // Children come after their parents.
        for (std::size_t node = nodes_.size(); node-- > 0;) {
            settle(node);
            nodes_[nodes_[node].parent].bytes += node > 0 ? nodes_[node].bytes : 0;
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (std::size_t& child : nodes_[node].children) {
                // A box around a single other box says nothing.
                while (nodes_[child].children.size() == 1) {
                    child = std::exchange(nodes_[child].children, {}).front();
                }
                nodes_[child].parent = node;
                if (nodes_[child].title.empty()) {
                    nodes_[child].title = moduleTitleBelow(nodes_[node].name, nodes_[child].name);
                }
            }
        }
        return std::move(nodes_);
    }

private:
    std::size_t addNode(std::size_t parent, SizeNode node) {
        node.parent = parent;
        nodes_[parent].children.push_back(nodes_.size());
        nodes_.push_back(std::move(node));
        return nodes_.size() - 1;
    }

    /// A node looks like its largest child. A layer whose weights are all alike becomes one box.
    void settle(std::size_t index) {
        SizeNode& node = nodes_[index];
        if (node.children.empty()) {
            return;
        }
        std::ranges::stable_sort(node.children, {}, [&](std::size_t child) { return -nodes_[child].bytes; });
        const SizeNode& largest = nodes_[node.children.front()];
        node.reader = largest.reader;
        // Only modules have no title yet.
        const auto isAlike = [&](std::size_t child) {
            return !nodes_[child].title.empty() && nodes_[child].reader == largest.reader &&
                   nodes_[child].isCopy == largest.isCopy;
        };
        if (index > 0 && node.title.empty() && std::ranges::all_of(node.children, isAlike)) {
            node.detail = fmt::format("{}: {}", largest.name, largest.detail);
            node.isCopy = largest.isCopy;
            node.inferred = largest.inferred;
            node.children.clear();
        }
    }

    const Profile& profile_;
    ProgramLabels labels_;
    bool fold_;
    std::vector<SizeNode> nodes_;
    std::map<std::string, std::size_t> groups_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> modules_;
};

std::string summariseWeights(const StoredWeights& weights, bool fold, std::int64_t total) {
    const auto figure = [&](std::int64_t bytes) {
        return fmt::format("{} ({})", formatBytes(bytes),
                           formatShare(static_cast<double>(bytes) / static_cast<double>(total)));
    };
    std::map<std::string, std::int64_t> byModule;
    std::int64_t copies = 0;
    std::int64_t unsplit = 0;
    for (const StoredWeight& weight : weights) {
        const WeightUseRow& use = weight.mainUse();
        const bool clear = !use.module.empty() && use.attribution != Attribution::Shared;
        (clear ? byModule[fold ? foldRepeats(use.module) : use.module] : unsplit) += weight.bytes;
        copies += weight.sameAs ? weight.bytes : 0;
    }
    std::string text;
    const auto largest =
        std::ranges::max_element(byModule, {}, [](const auto& entry) { return entry.second; });
    if (largest != byModule.end() && largest->second > unsplit) {
        const auto others =
            std::ranges::count_if(byModule,
                                  [&](const auto& entry) { return entry.second == largest->second; }) -
            1;
        text = others == 0
                   ? fmt::format("The largest layer is {}, with {}.", largest->first, figure(largest->second))
                   : fmt::format("The largest layers are {} and {}, with {} each.", largest->first,
                                 formatCount(others, "other"), figure(largest->second));
    }
    if (copies > 0) {
        text += fmt::format("{}{} seems to be stored twice.", text.empty() ? "" : " ", figure(copies));
    }
    return text;
}

}  // namespace

SizeTree sizeTree(const Profile& profile, SizeArrangement arrangement, const Filter& filter,
                  const Progress& progress) {
    const StoredWeights& weights = storedWeights(profile);
    std::set<std::string_view> methods;
    for (const StoredWeight& weight : weights) {
        if (!weight.uses.empty()) {
            methods.insert(weight.mainUse().method);
        }
    }
    SizeTreeBuilder builder(profile, filter);
    std::map<std::string, std::int64_t> inPart;
    for (const StoredWeight& weight : weights) {
        progress.stopIfCancelled();
        if (weight.bytes == 0) {
            continue;
        }
        const WeightUseRow& use = weight.mainUse();
        inPart[weight.part] += weight.bytes;
        if (arrangement == SizeArrangement::ByPart) {
            builder.addWeight(
                builder.groupNamed(weight.part == kExternalPart && weight.fileNumber ? weight.file
                                                                                     : weight.part),
                weight);
            continue;
        }
        // Two methods may mean different modules by one path.
        const std::size_t top =
            methods.size() > 1 && !use.method.empty() ? builder.groupNamed(use.method) : 0;
        builder.addWeight(builder.moduleOf(top, use), weight);
    }
    for (const FilePart& part : storedRows<FilePart>(profile)) {
        const std::int64_t rest = plausibleBytes(part.bytes) - inPart[part.name];
        if (rest > 0) {
            const bool hasWeights = inPart[part.name] > 0;
            builder.addRest(
                hasWeights && arrangement == SizeArrangement::ByPart ? builder.groupNamed(part.name) : 0,
                hasWeights ? "the rest of " + part.name : part.name, rest);
        }
    }
    SizeTree tree{builder.finish()};
    tree.summary =
        summariseWeights(weights, filter.foldRepeats, std::max<std::int64_t>(tree.nodes.front().bytes, 1));
    return tree;
}

}  // namespace etscope
