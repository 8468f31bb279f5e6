#pragma once

#include <vector>

#include "model/queries/runs/method_costs.h"
#include "views/state/query.h"
#include "views/state/state_view.h"

class QListWidget;

namespace etscope {

/// The methods with their runs and their share of all the time. Choosing one changes every page.
class MethodList : public StateView {
    Q_OBJECT

public:
    explicit MethodList(WindowState& windowState);

private:
    void refresh() override;
    void listMethods();
    void showCosts(const std::vector<MethodCost>& costs);
    void choose(int row);

    Query query_;
    QListWidget* list_;
};

}  // namespace etscope
