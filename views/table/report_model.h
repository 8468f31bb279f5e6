#pragma once

#include <QAbstractItemModel>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "model/reports/table/listing.h"
#include "model/store/catalog.h"

namespace etscope {

/// A Table as a list, or as a tree where its rows have a depth. Cells are formatted when they are shown.
class ReportModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Role {
        /// The length of the cell's bar, from 0 to 1, and its colour. Bars compare a column's rows.
        BarRole = Qt::UserRole,
        BarColorRole,
    };

    using QAbstractItemModel::QAbstractItemModel;
    using QObject::parent;

    /// Keeps the order of the last sort(). With a `catalog`, bars take the colour of their operator.
    void setTable(Table table, std::shared_ptr<const Catalog> catalog = {});
    /// The same, making each row when it is first shown.
    void setListing(Listing listing, std::shared_ptr<const Catalog> catalog = {});
    /// With its rows in the report's order.
    const Listing& listing() const { return listing_; }
    /// The columns and the scale.
    const Table& head() const { return listing_.head(); }
    /// Makes every row of the listing, which is slow for a long one.
    const Table& table() const;
    bool isTree() const { return children_.size() > 1; }

    const Row& rowAt(const QModelIndex& index) const;
    /// For a position in listing().rows.
    QModelIndex indexOfRow(std::size_t row, int column = 0) const;
    /// Positions in listing().rows as they are sorted, each parent before its children.
    std::vector<std::size_t> shownOrder() const;
    /// The cells of a column that are worth measuring: the first, which are seen first, some from all over
    /// the rest, and those with the longest texts.
    QModelIndexList sampleOf(int column) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    /// Sorts siblings, unknown cells last. A negative column restores the report's order.
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Node {
        /// An index of children_: 0 for the top level, else the parent's row plus 1.
        std::size_t family = 0;
        int position = 0;
    };

    const std::vector<std::size_t>* childrenOf(const QModelIndex& parent) const;
    void reset(Listing listing, std::shared_ptr<const Table> table, std::shared_ptr<const Catalog> catalog);
    void linkRows();
    void sortFamilies();
    QString textOf(const QModelIndex& index) const;
    QString toolTipOf(const QModelIndex& index) const;

    Listing listing_;
    /// The rows that have been made: all at once, or else one by one.
    mutable std::shared_ptr<const Table> table_;
    mutable std::unordered_map<std::size_t, Row> madeRows_;
    std::shared_ptr<const Catalog> catalog_;
    /// By column: the share that fills a bar.
    std::vector<double> fullBars_;
    /// By column. Kept, since each new width of the view asks again.
    mutable std::map<int, std::vector<std::size_t>> longestRows_;
    std::vector<Node> nodes_;
    std::vector<std::vector<std::size_t>> children_{1};
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::DescendingOrder;
};

}  // namespace etscope
