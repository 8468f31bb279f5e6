#pragma once

#include "model/display/details/details.h"
#include "views/state/query.h"
#include "views/state/state_view.h"

class QScrollArea;

namespace etscope {

class FactSheet;
class HistogramChart;
class SourceView;

/// All that is known about the selection, beside whichever page is shown.
class DetailsPane : public StateView {
    Q_OBJECT

public:
    explicit DetailsPane(WindowState& windowState);

protected:
private:
    void refresh() override {}
    void showSelection() override;
    void forget() override;
    void present();
    void showFrame(std::size_t frame);

    Query query_;
    Details details_;
    QScrollArea* scroller_;
    FactSheet* heading_;
    HistogramChart* histogram_;
    FactSheet* statistics_;
    SourceView* source_;
    FactSheet* facts_;
    FactSheet* frames_;
};

}  // namespace etscope
