#include "views/shell/diagnostics_view.h"

#include <algorithm>
#include <utility>

#include "model/queries/findings/diagnose.h"
#include "views/assignment/assignment_dialog.h"
#include "views/widgets/control_wording.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Stays on the chosen method if its runs are ambiguous.
void chooseAmbiguousMethod(WindowState& windowState) {
    std::optional<std::string> label;
    for (const Block& block : windowState.blocks()) {
        if (block.match == Match::Ambiguous && (!label || block.label == windowState.filter().method)) {
            label = block.label;
        }
    }
    if (label) {
        windowState.chooseMethod(*label);
    }
}

void leaveOut(WindowState& windowState, const BlockSet& unwanted) {
    const std::optional<BlockSet>& chosen = windowState.filter().runs;
    std::vector<BlockId> kept;
    for (const Block& block : windowState.blocks()) {
        if ((!chosen || chosen->contains(block.id)) && !unwanted.contains(block.id)) {
            kept.push_back(block.id);
        }
    }
    windowState.editFilter([&](Filter& filter) { filter.runs = BlockSet(kept); });
}

}  // namespace

DiagnosticsView::DiagnosticsView(WindowState& windowState, std::function<void()> askForTick)
    : StateView(windowState),
      query_(windowState),
      askForTick_(std::move(askForTick)),
      banner_(new Banner("diagnostic")) {
    fillWith(*this, banner_);
    connect(&windowState, &WindowState::profileChanged, this, [this] { askedAbout_.reset(); });
    connect(&windowState, &WindowState::pageChanged, this, &DiagnosticsView::presentNext);
    connect(banner_, &Banner::dismissed, this, [this] {
        dismissed_.insert(shown_.cause);
        presentNext();
    });
}

void DiagnosticsView::refresh() {
    const Filter filter = windowState().filter().runsOnly();
    if (std::exchange(askedAbout_, filter) == filter) {
        return;
    }
    query_.ask([filter](const Profile& profile,
                        const Progress& progress) { return diagnose(profile, filter, progress); },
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
        // The Overview has these two among its advice.
        const bool isOnThePage =
            windowState().page() == "overview" && (diagnostic.remedy.action == Action::SkipWarmUp ||
                                                   diagnostic.remedy.action == Action::SeparateRuns);
        return isOnThePage || diagnostic.severity == Severity::Info || dismissed_.contains(diagnostic.cause);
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
    const Banner::Remedy remedy = remedyFor(diagnostic);
    banner_->tell(diagnostic.severity,
                  toQString(remedy.apply ? diagnostic.cause : diagnostic.message(controlWording)), remedy,
                  static_cast<int>(others.size()));
}

Banner::Remedy DiagnosticsView::remedyFor(const Diagnostic& diagnostic) {
    switch (const Action action = diagnostic.remedy.action) {
        case Action::LeaveOutRuns:
            return {tr("Leave Out"),
                    [this, runs = diagnostic.remedy.runs] { leaveOut(windowState(), runs); }};
        case Action::SkipWarmUp:
            return {tr("Skip Warm-up"),
                    [this] { windowState().editFilter([](Filter& filter) { ++filter.skip; }); }};
        case Action::StateTick:
            return {tr("Set the Clock…"), askForTick_};
        case Action::AssignAmbiguousRuns:
        case Action::SeparateRuns:
            return {tr("Assign Runs…"), [this, action] {
                        if (action == Action::AssignAmbiguousRuns) {
                            chooseAmbiguousMethod(windowState());
                        }
                        AssignmentDialog::openFor(windowState(), window());
                    }};
        default:
            return {};
    }
}

}  // namespace etscope
