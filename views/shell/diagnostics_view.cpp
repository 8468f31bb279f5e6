#include "views/shell/diagnostics_view.h"

#include <algorithm>
#include <utility>

#include "model/queries/findings/diagnose.h"
#include "views/assignment/assignment_dialog.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// A message's last sentence may name the command line's option, for which the window has a button.
QString withoutOptions(const std::string& message) {
    const QString text = toQString(message);
    const qsizetype sentence = text.left(std::max<qsizetype>(text.indexOf(" --"), 0)).lastIndexOf(". ");
    return sentence < 0 ? text : text.left(sentence + 1);
}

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
        dismissed_.insert(shown_.message);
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
        // The Overview has these two among its findings.
        const bool isOnThePage =
            windowState().page() == "overview" && diagnostic.runsToLeaveOut.empty() &&
            (diagnostic.code == "cold-first-run" || diagnostic.code == "several-workloads");
        return isOnThePage || diagnostic.severity == Severity::Info ||
               dismissed_.contains(diagnostic.message);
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
                  remedy.apply ? withoutOptions(diagnostic.message) : toQString(diagnostic.message), remedy,
                  static_cast<int>(others.size()));
}

Banner::Remedy DiagnosticsView::remedyFor(const Diagnostic& diagnostic) {
    if (!diagnostic.runsToLeaveOut.empty()) {
        return {tr("Leave Out"), [this, runs = diagnostic.runsToLeaveOut] { leaveOut(windowState(), runs); }};
    }
    if (diagnostic.code == "cold-first-run") {
        return {tr("Skip Warm-up"),
                [this] { windowState().editFilter([](Filter& filter) { ++filter.skip; }); }};
    }
    if (diagnostic.code == "tick-assumed") {
        return {tr("Set the Tick…"), askForTick_};
    }
    if (diagnostic.code == "ambiguous-method" || diagnostic.code == "several-workloads") {
        return {tr("Assign Runs…"), [this, isAmbiguity = diagnostic.code == "ambiguous-method"] {
                    if (isAmbiguity) {
                        chooseAmbiguousMethod(windowState());
                    }
                    AssignmentDialog::openFor(windowState(), window());
                }};
    }
    return {};
}

}  // namespace etscope
