#include "model/records/partitioners/offered_node.h"

#include <algorithm>
#include <set>

#include "model/records/operators/operator_names.h"

namespace etscope {

std::string_view overloadOf(std::string_view op) {
    return std::ranges::count(op, '.') > 1 ? op.substr(op.find('.') + 1) : op;
}

std::int64_t rankOf(const GraphValue& value) {
    return std::ssize(value.type.shape);
}

std::int64_t dynamicSizeCount(const GraphValue& value) {
    return rankOf(value) - std::ranges::count(value.type.shape, Extent::Kind::Exact, &Extent::kind);
}

std::string_view OfferedNode::overload() const {
    return overloadOf(op());
}

bool OfferedNode::comesFrom(std::string_view function) const {
    return nodeStem(node_->originalOp) == function;
}

bool OfferedNode::has(std::string_view argument) const {
    const std::span<const Argument> items = argumentNamed(arguments(), argument);
    return !items.empty() && items.front().kind != ArgumentKind::None;
}

std::optional<double> OfferedNode::number(std::string_view argument) const {
    if (const std::optional<std::int64_t> whole = integer(argument)) {
        return static_cast<double>(*whole);
    }
    const std::span<const Argument> items = argumentNamed(arguments(), argument);
    return items.size() == 1 ? items.front().real : std::nullopt;
}

std::optional<std::int64_t> OfferedNode::integer(std::string_view argument) const {
    const std::span<const Argument> items = argumentNamed(arguments(), argument);
    return items.size() == 1 ? items.front().integer : std::nullopt;
}

std::vector<std::int64_t> OfferedNode::integers(std::string_view argument) const {
    std::vector<std::int64_t> values;
    for (const Argument& item : argumentNamed(arguments(), argument)) {
        if (!item.integer) {
            return {};
        }
        values.push_back(*item.integer);
    }
    return values;
}

std::string OfferedNode::literal(std::string_view argument) const {
    const std::span<const Argument> items = argumentNamed(arguments(), argument);
    const std::vector<std::string> lines = formatScalarArguments(ArgumentList(items.begin(), items.end()));
    return lines.empty() ? "not given" : lines.front().substr(lines.front().find('=') + 1);
}

bool OfferedNode::isTyped() const {
    return std::ranges::none_of(tensors(), [](const TensorType* type) { return type->dtype.empty(); });
}

std::size_t OfferedNode::distinctInputCount() const {
    return std::set(node_->inputs.begin(), node_->inputs.end()).size();
}

std::vector<const TensorType*> OfferedNode::tensors() const {
    std::vector<const TensorType*> types;
    for (const auto* side : {&node_->inputs, &node_->outputs}) {
        for (const GraphValueId value : *side) {
            types.push_back(&graph_->values[value].type);
        }
    }
    return types;
}

bool OfferedNode::hasUsedSecondResult() const {
    const auto isUsed = [&](GraphValueId value) {
        return graph_->values[value].isOutput || std::ranges::any_of((*consumers_)[id_], [&](NodeId user) {
                   return std::ranges::count(graph_->nodes[user].inputs, value) > 0;
               });
    };
    return outputCount() > 1 && std::ranges::any_of(std::span(node_->outputs).subspan(1), isUsed);
}

std::optional<OfferedNode> OfferedNode::producerOf(const GraphValue& value) const {
    // The order keeps a damaged session from leading in a circle.
    return value.producer && *value.producer < id_
               ? std::optional(OfferedNode(*graph_, *consumers_, *value.producer))
               : std::nullopt;
}

std::size_t OfferedNode::userCount() const {
    return (*consumers_)[id_].size() + (output().isOutput ? 1 : 0);
}

std::optional<OfferedNode> OfferedNode::soleUser() const {
    return userCount() == 1 && !output().isOutput
               ? std::optional(OfferedNode(*graph_, *consumers_, (*consumers_)[id_].front()))
               : std::nullopt;
}

const GraphValue& OfferedNode::valueAt(std::span<const GraphValueId> values, std::size_t position) const {
    static const GraphValue unknown;
    return position < values.size() ? graph_->values[values[position]] : unknown;
}

}  // namespace etscope
