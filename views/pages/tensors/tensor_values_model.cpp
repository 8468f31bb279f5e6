#include "views/pages/tensors/tensor_values_model.h"

#include <algorithm>
#include <utility>

#include "model/records/tensors/tensor_reader.h"
#include "views/widgets/text.h"

namespace etscope {

void TensorValuesModel::setTensor(RawTensor tensor) {
    constexpr std::int64_t kMostSections = 200'000;
    beginResetModel();
    tensor_ = std::move(tensor);
    const std::int64_t count = isDecodable(tensor_) ? elementCount(tensor_.sizes).value_or(0) : 0;
    const std::int64_t across = tensor_.sizes.empty() ? 1 : tensor_.sizes.back();
    rows_ = count == 0 ? 0 : static_cast<int>(std::min(count / across, kMostSections));
    columns_ = count == 0 ? 0 : static_cast<int>(std::min(across, kMostSections));
    endResetModel();
}

bool TensorValuesModel::isCutShort() const {
    return rows_ > 0 && std::int64_t{rows_} * columns_ < elementCount(tensor_.sizes);
}

std::vector<std::int64_t> TensorValuesModel::indicesOfRow(std::int64_t row) const {
    std::vector<std::int64_t> indices(std::max<std::size_t>(tensor_.sizes.size(), 1) - 1);
    for (std::size_t dimension = indices.size(); dimension-- > 0;) {
        indices[dimension] = row % tensor_.sizes[dimension];
        row /= tensor_.sizes[dimension];
    }
    return indices;
}

QVariant TensorValuesModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == Qt::TextAlignmentRole) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (!index.isValid() || role != Qt::DisplayRole) {
        return {};
    }
    std::vector<std::int64_t> indices = indicesOfRow(index.row());
    indices.push_back(index.column());
    return toQString(elementText(tensor_, indices));
}

QVariant TensorValuesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || section < 0 ||
        section >= (orientation == Qt::Horizontal ? columns_ : rows_)) {
        return {};
    }
    if (orientation == Qt::Horizontal) {
        return QString::number(section);
    }
    QStringList indices;
    for (const std::int64_t index : indicesOfRow(section)) {
        indices << QString::number(index);
    }
    return indices.join(", ");
}

}  // namespace etscope
