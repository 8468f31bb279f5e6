#include "views/pages/timeline/slice_style.h"

#include <QGuiApplication>
#include <QPalette>
#include <set>

#include "views/charts/time_parts.h"
#include "views/theme/colors.h"

namespace etscope {
namespace {

QColor paler(const QColor& color, double amount) {
    return blend(color, QGuiApplication::palette().base().color(), amount);
}

}  // namespace

Fill fillOf(const Block& block) {
    if (block.kind == BlockKind::Failed) {
        return {severityColor(Severity::Error)};
    }
    return {block.kind == BlockKind::Run ? neutralColor() : overheadColor()};
}

Fill fillOf(const SiteInfo& site) {
    const bool invented = site.placement == Placement::Invented;
    switch (site.role) {
        case SiteRole::Kernel:
            return {kernelColor()};
        case SiteRole::DelegateCall:
        case SiteRole::DelegateOp:
            return {paler(backendColor(site.backend), invented ? 0.4 : 0), invented};
        case SiteRole::Phase:
            return {paler(backendColor(site.backend), site.phaseKind == PhaseKind::Accelerator ? 0.25 : 0.6)};
        default:
            return {overheadColor()};
    }
}

Fill moduleFill() {
    return {paler(neutralColor(), 0.6)};
}

Fill faded(Fill fill) {
    return {paler(fill.color, 0.7), fill.hatched};
}

Legend timelineLegend(const Timeline& timeline) {
    std::set<std::string> backends;
    const SiteInfo* invented = nullptr;
    bool hasKernels = false;
    bool hasOthers = false;
    for (const SiteInfo* site : timeline.sitesInUse()) {
        hasKernels = hasKernels || site->role == SiteRole::Kernel;
        hasOthers = hasOthers || site->role == SiteRole::Load || site->role == SiteRole::Other;
        invented = site->placement == Placement::Invented ? site : invented;
        if (site->role == SiteRole::DelegateCall) {
            backends.insert(site->backend);
        }
    }
    Legend legend;
    for (const std::string& backend : backends) {
        legend.push_back({partTitle(OperatorKind::Delegate, backend), {backendColor(backend)}});
    }
    if (hasKernels) {
        legend.push_back({partTitle(OperatorKind::Kernel, {}), {kernelColor()}});
    }
    if (hasOthers) {
        legend.push_back({QObject::tr("Loading and control flow"), {overheadColor()}});
    }
    if (invented != nullptr) {
        legend.push_back({QObject::tr("Order is real, start time is not"), fillOf(*invented)});
    }
    return legend;
}

}  // namespace etscope
