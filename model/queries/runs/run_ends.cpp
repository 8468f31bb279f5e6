#include "model/queries/runs/run_ends.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/format.h"

namespace etscope {

std::optional<LoadTime> loadTimeOf(const Profile& profile, const RunGroup& group) {
    if (group.runs.empty()) {
        return std::nullopt;
    }
    const Block& first = profile.blocks()[group.runs.front()];
    std::optional<LoadTime> own;
    LoadTime anonymous{.loads = 0};
    for (const Block& block : profile.blocks()) {
        if (block.kind != BlockKind::Load || block.file != first.file || !block.total) {
            continue;
        }
        if (!block.match) {
            anonymous.total += *block.total;
            ++anonymous.loads;
        } else if ((!own || block.id < first.id) &&
                   (block.label == group.label || group.label.starts_with(block.label + ':'))) {
            own = LoadTime{.total = *block.total, .own = true};
        }
    }
    return own || anonymous.loads == 0 ? own : anonymous;
}

std::string describeLoad(const Profile& profile, const RunGroup& group) {
    const std::optional<LoadTime> load = loadTimeOf(profile, group);
    if (!load) {
        return {};
    }
    const auto time = [&](Ticks ticks) { return formatDuration(fractional(ticks), profile.timeScale()); };
    const auto isOwnRun = [&](const Block& block) {
        return (block.kind == BlockKind::Run || block.kind == BlockKind::WarmUp) &&
               block.label == group.label;
    };
    const Block& earliest = *std::ranges::find_if(profile.blocks(), isOwnRun);
    const std::string first =
        time(earliest.total.value_or(Ticks{})) + (earliest.kind == BlockKind::WarmUp ? ", as warm-up" : "");
    return load->own ? fmt::format("Loading took {}, and the first run {}.", time(load->total), first)
                     : fmt::format(
                           "The first run took {}. The ETDump also holds {}, taking {} in all, but does not "
                           "say of which method.",
                           first, formatCount(load->loads, "load"), time(load->total));
}

const SiteInfo* lastInstructionOf(const Profile& profile, const Block& block) {
    const SiteSequence& sites = profile.sitesOf(block);
    const auto last = std::find_if(sites.rbegin(), sites.rend(), [&](SiteId site) {
        return profile.catalog().sites[site].instruction.has_value();
    });
    return last == sites.rend() ? nullptr : &profile.catalog().sites[*last];
}

std::string describeInstruction(const Catalog& catalog, const SiteInfo& site) {
    std::string text =
        fmt::format("instruction {}, {}", site.instruction.value_or(InstructionId()).value(), site.label);
    if (site.op) {
        const OperatorInfo& op = catalog.operators[*site.op];
        if (const std::string& module = catalog.modules[op.module].path; !module.empty()) {
            text += " in " + module;
        }
        // Messages go into pages that are sent to others, so they name no folder.
        if (!op.source.empty()) {
            text += fmt::format(", at {}", withoutFolders(op.source));
        }
    }
    return text;
}

}  // namespace etscope
