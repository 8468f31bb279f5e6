#include "model/reports/table/listing.h"

#include <algorithm>

#include "model/base/largest_first.h"
#include "model/base/parallel.h"

namespace etscope {
namespace {

class TableRows : public RowSource {
public:
    explicit TableRows(std::shared_ptr<const Table> table)
        : RowSource({.columns = table->columns, .scale = table->scale}), table_(std::move(table)) {}

    std::size_t size() const override { return table_->rows.size(); }
    Row row(std::size_t item) const override { return table_->rows[item]; }
    Subject subject(std::size_t item) const override { return table_->rows[item].subject; }
    Cell cell(std::size_t item, std::size_t column) const override {
        return table_->rows[item].cells[column];
    }
    void texts(std::size_t item, RowTexts& into) const override { into.setCells(table_->rows[item].cells); }

private:
    std::shared_ptr<const Table> table_;
};

class AppendedRows : public RowSource {
public:
    AppendedRows(std::shared_ptr<const RowSource> rest, Table made)
        : RowSource({.columns = made.columns, .scale = made.scale}),
          rest_(std::move(rest)),
          first_(rest_->size()),
          made_(std::move(made.rows)) {}

    std::size_t size() const override { return first_ + made_.size(); }
    Row row(std::size_t item) const override {
        return item < first_ ? rest_->row(item) : made_[item - first_];
    }
    Subject subject(std::size_t item) const override {
        return item < first_ ? rest_->subject(item) : made_[item - first_].subject;
    }
    Cell cell(std::size_t item, std::size_t column) const override {
        return item < first_ ? rest_->cell(item, column) : made_[item - first_].cells[column];
    }

private:
    std::shared_ptr<const RowSource> rest_;
    std::size_t first_;
    std::vector<Row> made_;
};

}  // namespace

Listing::Listing() : Listing(Table()) {}

Listing::Listing(std::shared_ptr<const RowSource> from) : source(std::move(from)), rows(source->size()) {
    for (std::size_t item = 0; item < rows.size(); ++item) {
        rows[item].item = item;
    }
}

Listing::Listing(const std::shared_ptr<const Table>& table) : Listing(std::make_shared<TableRows>(table)) {
    for (ListedRow& listed : rows) {
        listed.depth = table->rows[listed.item].depth;
    }
}

Row Listing::row(std::size_t position) const {
    Row made = source->row(rows[position].item);
    made.depth = rows[position].depth;
    return made;
}

Table Listing::table(const Progress& progress) const {
    constexpr std::size_t kStepsPerRow = 100;
    Table whole = head();
    whole.rows.resize(rows.size());
    forEachIndex(rows.size(), kStepsPerRow, [&](std::size_t position) {
        progress.stopIfCancelled();
        whole.rows[position] = row(position);
    });
    return whole;
}

std::vector<std::optional<double>> Listing::numbersByItem(std::size_t column) const {
    std::vector<std::optional<double>> numbers(source->size());
    for (const ListedRow& listed : rows) {
        numbers[listed.item] = 0;
    }
    for (std::size_t item = 0; item < numbers.size(); ++item) {
        if (numbers[item]) {
            numbers[item] = numberIn(source->cell(item, column));
        }
    }
    return numbers;
}

void Listing::sortDescending(std::string_view name, std::optional<std::size_t> kept) {
    const auto numbers = numbersByItem(head().columnIndex(name));
    sortLargestFirst(
        rows, [&](const ListedRow& listed) { return numbers[listed.item]; }, kept);
}

std::set<Mark::Kind> Listing::markKinds() const {
    constexpr std::size_t kLong = 2000;
    constexpr std::size_t kSample = 300;
    const std::size_t step = rows.size() > kLong ? rows.size() / kSample : 1;
    std::set<Mark::Kind> kinds;
    for (std::size_t position = 0; position < rows.size(); position += step) {
        for (const Mark& mark : row(position).marks) {
            kinds.insert(mark.kind);
        }
    }
    return kinds;
}

std::shared_ptr<const RowSource> withRowsAfter(std::shared_ptr<const RowSource> rest, Table made) {
    return std::make_shared<AppendedRows>(std::move(rest), std::move(made));
}

}  // namespace etscope
