#pragma once

#include <QAbstractTableModel>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

/// A tensor as a grid: its last dimension across, and all others down. Values are read when they are shown.
class TensorValuesModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// One that cannot be decoded shows nothing.
    void setTensor(RawTensor tensor);
    /// A header costs memory for each section, so a huge tensor shows only its first rows and columns.
    bool isCutShort() const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : columns_; }
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    /// The index in each dimension but the last.
    std::vector<std::int64_t> indicesOfRow(std::int64_t row) const;

    RawTensor tensor_;
    int rows_ = 0;
    int columns_ = 0;
};

}  // namespace etscope
