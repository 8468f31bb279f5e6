#include "views/shell/diagnostics_view.h"

#include <QBoxLayout>
#include <utility>

#include "model/findings/diagnose.h"
#include "views/theme/text.h"

namespace etscope {

DiagnosticsView::DiagnosticsView(Session& session, std::function<void()> askForTick)
    : SessionView(session),
      query_(session),
      askForTick_(std::move(askForTick)),
      banner_(new Banner("diagnostic")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(banner_);
    connect(banner_, &Banner::dismissed, this, [this] {
        dismissed_.insert(shown_.message);
        presentNext();
    });
}

void DiagnosticsView::refresh() {
    // Of all methods and runs, so that the banner does not come and go while the user looks around.
    query_.ask([filter = Filter{.skip = session().filter().skip}](
                   const Profile& profile) { return diagnose(profile, filter); },
               [this](std::vector<Diagnostic> diagnostics) {
                   if (diagnostics != diagnostics_) {
                       diagnostics_ = std::move(diagnostics);
                       presentNext();
                       emit diagnosed(diagnostics_);
                   }
               });
}

void DiagnosticsView::forget() {
    diagnostics_.clear();
    dismissed_.clear();
    banner_->hide();
    emit diagnosed(diagnostics_);
}

std::vector<Diagnostic> DiagnosticsView::undismissed() const {
    std::vector<Diagnostic> waiting = diagnostics_;
    std::erase_if(waiting, [this](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Info || dismissed_.contains(diagnostic.message);
    });
    return waiting;
}

void DiagnosticsView::presentNext() {
    const std::vector<Diagnostic> waiting = undismissed();
    waiting.empty() ? banner_->hide() : present(waiting.front());
}

void DiagnosticsView::present(const Diagnostic& diagnostic) {
    shown_ = diagnostic;
    std::vector<Diagnostic> others = undismissed();
    std::erase(others, diagnostic);
    banner_->tell(diagnostic.severity, toQString(diagnostic.message), remedyFor(diagnostic),
                  static_cast<int>(others.size()));
}

Banner::Remedy DiagnosticsView::remedyFor(const Diagnostic& diagnostic) {
    if (diagnostic.code == "cold-first-run") {
        return {tr("Skip Warm-up"), [this] { session().editFilter([](Filter& filter) { ++filter.skip; }); }};
    }
    if (diagnostic.code == "tick-assumed") {
        return {tr("Set the Tick…"), askForTick_};
    }
    if (diagnostic.code == "ambiguous-method" || diagnostic.code == "several-workloads") {
        return {tr("Assign Runs…"), [this] { session().showPage("methods"); }};
    }
    return {};
}

}  // namespace etscope
