// base holds what knows no profile: ids, ticks, errors, statistics, text and threads. It includes nothing
// else of the project, so anything may include it. This file has the rule that the other folders rely on
// most: each kind of id is a type of its own, so that a handle cannot be taken for an instruction, and a
// vector is indexed only by its own kind of id.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace etscope {

template <typename Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::integral auto value) : value_(static_cast<std::int32_t>(value)) {}

    constexpr std::int32_t value() const { return value_; }
    constexpr std::size_t index() const { return static_cast<std::size_t>(value_); }
    constexpr Id next() const { return Id(index() + 1); }
    constexpr std::strong_ordering operator<=>(const Id&) const = default;

private:
    std::int32_t value_ = 0;
};

/// The ids from 0 up to an end, for a range-based for loop.
template <typename Key>
struct IdRange {
    struct Iterator {
        Key id;

        Key operator*() const { return id; }
        void operator++() { id = id.next(); }
        bool operator==(const Iterator&) const = default;
    };

    Key limit;

    Iterator begin() const { return {}; }
    Iterator end() const { return {limit}; }
};

/// A vector whose positions are ids of one type.
template <typename Key, typename Item>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t size, const Item& item = {}) : items_(size, item) {}

    Key add(Item item) {
        items_.push_back(std::move(item));
        return Key(items_.size() - 1);
    }
    Key nextId() const { return Key(items_.size()); }
    IdRange<Key> ids() const { return {nextId()}; }
    bool contains(Key id) const { return id.index() < items_.size(); }

    Item& operator[](Key id) { return items_[id.index()]; }
    const Item& operator[](Key id) const { return items_[id.index()]; }

    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    void reserve(std::size_t size) { items_.reserve(size); }
    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<Item> items_;
};

/// Position in a method's instruction list.
using InstructionId = Id<struct InstructionTag>;
/// Links an instruction to graph nodes. Unique only within a method, and several nodes may share one.
using DebugHandle = Id<struct DebugHandleTag>;
/// Position among the blocks of all open dumps.
using BlockId = Id<struct BlockTag>;
/// A distinct sequence of events, shared by the blocks that repeat it.
using PatternId = Id<struct PatternTag>;
/// Position in a method's graph.
using NodeId = Id<struct NodeTag>;
/// One of the rows that runs are split into.
using OperatorId = Id<struct OperatorTag>;

}  // namespace etscope

template <typename Tag>
struct std::hash<etscope::Id<Tag>> {
    std::size_t operator()(etscope::Id<Tag> id) const noexcept { return id.index(); }
};
