// A table whose rows are made only when they are asked for. A large graph has 50,000 of them and a window
// shows forty, so the long reports are filtered, sorted and shown in this form, and become a Table only for a
// file.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/base/progress.h"
#include "model/reports/table/row_texts.h"

namespace etscope {

/// Makes the rows of items that are numbered from 0. It holds what it needs and never touches the profile, so
/// any thread may ask it.
class RowSource {
public:
    explicit RowSource(Table head) : head_(std::move(head)) {}
    virtual ~RowSource() = default;
    RowSource(const RowSource&) = delete;
    RowSource& operator=(const RowSource&) = delete;

    /// The columns and the scale.
    const Table& head() const { return head_; }
    virtual std::size_t size() const = 0;
    virtual Row row(std::size_t item) const = 0;
    /// These give a part of row(), at a fraction of its cost.
    virtual Subject subject(std::size_t item) const = 0;
    virtual std::optional<OperatorId> op(std::size_t item) const { return subject(item).op; }
    virtual Cell cell(std::size_t item, std::size_t column) const = 0;
    virtual void texts(std::size_t item, RowTexts& into) const { into.keepCells(row(item).cells); }

    /// What itemsWithWords() was last asked, and its answer. Only for the thread that has the profile.
    mutable std::pair<std::string, std::vector<char>> lastSearch;

private:
    Table head_;
};

struct ListedRow {
    std::size_t item = 0;
    /// As Row::depth.
    int depth = 0;
};

/// Some of a source's items, in an order. Cheap to copy.
struct Listing {
    /// Without rows or columns.
    Listing();
    /// With all of the source's items.
    explicit Listing(std::shared_ptr<const RowSource> from);
    explicit Listing(const std::shared_ptr<const Table>& table);
    explicit Listing(Table table) : Listing(std::make_shared<const Table>(std::move(table))) {}

    const Table& head() const { return source->head(); }
    Row row(std::size_t position) const;
    Subject subject(std::size_t position) const { return source->subject(rows[position].item); }
    std::optional<OperatorId> op(std::size_t position) const { return source->op(rows[position].item); }
    Cell cell(std::size_t position, std::size_t column) const {
        return source->cell(rows[position].item, column);
    }
    Table table(const Progress& progress = Progress()) const;

    /// A column's numbers for the listed items. They are read in the items' order, which is several times as
    /// quick as in that of the rows.
    std::vector<std::optional<double>> numbersByItem(std::size_t column) const;
    /// As Table::sortDescending(). With `kept`, only that many rows stay.
    void sortDescending(std::string_view name, std::optional<std::size_t> kept = {});
    /// Of a long listing, only a few hundred rows from all over it are looked at.
    std::set<Mark::Kind> markKinds() const;

    std::shared_ptr<const RowSource> source;
    std::vector<ListedRow> rows;
};

/// The items of `rest`, followed by the rows of `made`, under its titles.
std::shared_ptr<const RowSource> withRowsAfter(std::shared_ptr<const RowSource> rest, Table made);

/// What cells(values...) would have in this column.
template <typename... Values>
Cell cellAmong(std::size_t column, const Values&... values) {
    Cell picked;
    std::size_t next = 0;
    ((next++ == column ? void(picked = toCell(values)) : void()), ...);
    return picked;
}

}  // namespace etscope
