#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "views/shell/banner.h"
#include "views/state/query.h"
#include "views/state/state_view.h"

namespace etscope {

/// A banner with the gravest warning about the open files that the user has not dismissed, and its remedy.
class DiagnosticsView : public StateView {
    Q_OBJECT

public:
    /// `askForTick` opens the control that says what a tick is.
    DiagnosticsView(WindowState& windowState, std::function<void()> askForTick);

    /// Brings one to the front, even if it was dismissed or is only for information.
    void present(const Diagnostic& diagnostic);

signals:
    void diagnosed(const std::vector<etscope::Diagnostic>& diagnostics);

private:
    void refresh() override;
    void forget() override;

    void presentNext();
    std::vector<Diagnostic> undismissed() const;
    Banner::Remedy remedyFor(const Diagnostic& diagnostic);

    Query query_;
    std::function<void()> askForTick_;
    Banner* banner_;
    std::vector<Diagnostic> diagnostics_;
    /// Causes.
    std::set<std::string> dismissed_;
    Diagnostic shown_;
    std::optional<Filter> askedAbout_;
};

}  // namespace etscope
