#pragma once

#include <QWidget>
#include <optional>

#include "model/queries/contents/logged_tensors.h"
#include "views/state/query.h"

class QLabel;
class QPushButton;

namespace etscope {

class EmptyState;
class TensorValuesModel;
class XyChart;

/// One logged tensor: its histogram and values, and saving it as .npy.
class TensorPanel : public QWidget {
    Q_OBJECT

public:
    explicit TensorPanel(WindowState& windowState);

    void showTensor(std::optional<LoggedTensorId> id);

private:
    struct Content;

    static Content read(const Profile& profile, LoggedTensorId id);
    void fill(Content content);
    void save();

    WindowState& windowState_;
    Query query_;
    std::optional<LoggedTensorId> shown_;
    QLabel* title_;
    QPushButton* save_;
    XyChart* histogram_;
    TensorValuesModel* values_;
    EmptyState* body_ = nullptr;
};

}  // namespace etscope
