// Every row that a run is split into, or their totals by operator type.
#include <QBoxLayout>
#include <QCheckBox>

#include "model/reports/report.h"
#include "views/pages/factories.h"
#include "views/pages/page.h"
#include "views/state/query.h"
#include "views/table/report_view.h"

namespace etscope {
namespace {

class OperatorsPage : public Page {
public:
    explicit OperatorsPage(Session& session)
        : Page(session),
          query_(session),
          byType_(new QCheckBox(tr("&Group by type"))),
          table_(new ReportView(session, {"operators",
                                          tr("Operators"),
                                          {"op", "per_run", "share", "p50", "module", "backend", "shapes"}})),
          content_(new EmptyState(table_)) {
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(byType_);
        layout->addWidget(content_);
        connect(byType_, &QCheckBox::toggled, this, [this] { invalidate(); });
    }

private:
    void refresh() override {
        if (const std::optional<Explanation> why = whyNoRuns()) {
            query_.cancel();
            content_->explain(*why);
            return;
        }
        query_.ask([report = byType_->isChecked() ? "op-types" : "operators", filter = session().filter()](
                       const Profile& profile) { return runReport(report, profile, filter); },
                   [this](Table table) {
                       table_->setTable(std::move(table));
                       content_->showContent();
                   });
    }

    Query query_;
    QCheckBox* byType_;
    ReportView* table_;
    EmptyState* content_;
};

}  // namespace

Page* makeOperatorsPage(Session& session) {
    return new OperatorsPage(session);
}

}  // namespace etscope
