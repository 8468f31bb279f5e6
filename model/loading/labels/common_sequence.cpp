#include "model/loading/labels/common_sequence.h"

#include <algorithm>

#include "model/base/module_path.h"

namespace etscope {
namespace {

/// What several things have in common, member by member.
template <typename Thing>
struct Agreement {
    std::vector<Thing> things;

    template <typename Value>
    Value on(Value Thing::*member, std::type_identity_t<Value> otherwise = {}) const {
        const Value& first = things.front().*member;
        const bool agree =
            std::ranges::all_of(things, [&](const Thing& thing) { return thing.*member == first; });
        return agree ? first : otherwise;
    }
};

/// The group's module at the deepest path that all of `modules` lie in.
ModuleId commonModule(CatalogBuilder& builder, MethodId group, std::vector<ModuleId> modules) {
    Catalog& catalog = builder.catalog();
    std::string path = catalog.modules[modules.front()].path;
    for (const ModuleId module : modules) {
        path = std::string(commonAncestor(path, catalog.modules[module].path));
    }
    const ModuleId common = builder.module(group, path);
    for (std::optional<ModuleId> own = common; own; own = catalog.modules[*own].parent) {
        Agreement<ModuleInfo> namesakes;
        for (ModuleId& module : modules) {
            while (catalog.modules[module].path.size() > catalog.modules[*own].path.size()) {
                module = *catalog.modules[module].parent;
            }
            namesakes.things.push_back(catalog.modules[module]);
        }
        catalog.modules[*own].className = namesakes.on(&ModuleInfo::className);
    }
    return common;
}

/// The group's modules that take part in the row whichever method ran.
std::vector<ModuleId> commonSharers(CatalogBuilder& builder, MethodId group,
                                    std::span<const OperatorInfo> ops) {
    std::map<std::string, std::vector<ModuleId>> byPath;
    for (const OperatorInfo& op : ops) {
        for (const ModuleId sharer : op.sharers) {
            byPath[builder.catalog().modules[sharer].path].push_back(sharer);
        }
    }
    std::vector<ModuleId> sharers;
    for (const auto& [path, modules] : byPath) {
        if (modules.size() == ops.size()) {
            sharers.push_back(commonModule(builder, group, modules));
        }
    }
    return sharers;
}

OperatorId commonOperator(CatalogBuilder& builder, MethodId group, const Agreement<OperatorInfo>& agreed) {
    const OperatorInfo& first = agreed.things.front();
    std::vector<ModuleId> modules;
    bool sameModule = true;
    bool sameStack = first.stack.has_value();
    for (const OperatorInfo& op : agreed.things) {
        modules.push_back(op.module);
        const auto& all = builder.catalog().modules;
        sameModule = sameModule && all[op.module].path == all[first.module].path;
        sameStack = sameStack && op.stack && builder.stacks()[*op.stack] == builder.stacks()[*first.stack];
    }
    const ModuleId module = commonModule(builder, group, modules);
    const bool atRoot = !builder.catalog().modules[module].parent;
    const Attribution unsure = atRoot ? Attribution::None : Attribution::Inferred;
    return builder.intern(OperatorInfo{
        .method = group,
        .kind = first.kind,
        .instruction = first.instruction,
        .delegateId = first.delegateId,
        .op = agreed.on(&OperatorInfo::op, first.delegateId.empty() ? "unnamed kernel" : first.delegateId),
        .backend = agreed.on(&OperatorInfo::backend),
        .module = module,
        .attribution = sameModule ? agreed.on(&OperatorInfo::attribution, unsure) : unsure,
        .shapes = agreed.on(&OperatorInfo::shapes),
        .inputs = agreed.on(&OperatorInfo::inputs),
        .outputs = agreed.on(&OperatorInfo::outputs),
        .source = agreed.on(&OperatorInfo::source),
        .stack = sameStack ? first.stack : std::nullopt,
        .inserted = agreed.on(&OperatorInfo::inserted),
        .estimated = agreed.on(&OperatorInfo::estimated, true),
        .note = agreed.on(&OperatorInfo::note),
        .outputCount = agreed.on(&OperatorInfo::outputCount),
        .signature = agreed.on(&OperatorInfo::signature),
        .handles = agreed.on(&OperatorInfo::handles),
        .sharers = commonSharers(builder, group, agreed.things)});
}

}  // namespace

SiteSequence commonSequence(CatalogBuilder& builder, MethodId group,
                            std::span<const SiteSequence* const> sequences) {
    SiteSequence common;
    for (std::size_t position = 0; position < sequences.front()->size(); ++position) {
        Agreement<SiteInfo> sites;
        Agreement<OperatorInfo> operators;
        for (const SiteSequence* sequence : sequences) {
            const SiteInfo& site = sites.things.emplace_back(builder.catalog().sites[(*sequence)[position]]);
            if (site.op) {
                operators.things.push_back(builder.catalog().operators[*site.op]);
            }
        }
        SiteInfo site = sites.things.front();
        site.method = group;
        site.role = sites.on(&SiteInfo::role, SiteRole::Other);
        site.placement = sites.on(&SiteInfo::placement, Placement::None);
        site.label = sites.on(&SiteInfo::label, site.event);
        site.backend = sites.on(&SiteInfo::backend);
        site.module.reset();
        site.op = operators.things.size() == sequences.size()
                      ? std::optional(commonOperator(builder, group, operators))
                      : std::nullopt;
        common.push_back(builder.intern(std::move(site)));
    }
    return common;
}

}  // namespace etscope
