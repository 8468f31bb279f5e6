#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "model/queries/time/operator_rows.h"
#include "model/reports/table/listing.h"

namespace etscope {

/// A source whose items are operators. It keeps alive what their rows point to.
class OperatorSource : public RowSource {
public:
    using Workloads = std::vector<std::shared_ptr<const Workload>>;

    OperatorSource(std::vector<Column> columns, const Profile& profile, Workloads workloads,
                   std::vector<OperatorRow> rows)
        : RowSource({.columns = std::move(columns), .scale = profile.timeScale()}),
          catalog_(profile.sharedCatalog()),
          workloads_(std::move(workloads)),
          rows_(std::move(rows)) {}

    std::size_t size() const override { return rows_.size(); }
    Subject subject(std::size_t item) const override { return rows_[item].subject(); }
    std::optional<OperatorId> op(std::size_t item) const override { return rows_[item].id; }
    /// Those of row(), without the cost of its cells.
    virtual std::vector<Mark> marks(std::size_t item) const { return row(item).marks; }
    const OperatorRow& operatorAt(std::size_t item) const { return rows_[item]; }

private:
    std::shared_ptr<const Catalog> catalog_;
    Workloads workloads_;
    std::vector<OperatorRow> rows_;
};

}  // namespace etscope
