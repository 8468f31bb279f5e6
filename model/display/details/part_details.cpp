// Selections that stand for many rows: a module, a class of modules, a type of operator.
#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/time/run_parts.h"
#include "model/queries/time/shared_time.h"
#include "model/reports/table/cell_text.h"
#include "model/reports/table/subjects.h"

namespace etscope {
namespace {

bool isInferred(const OperatorInfo& op) {
    return op.attribution == Attribution::Inferred;
}

std::vector<ModuleId> modulesNamed(const DetailsContext& context, const Subject& subject,
                                   const Filter& counted) {
    std::vector<ModuleId> modules;
    for (const ModuleId id : context.catalog.modules.ids()) {
        const ModuleInfo& module = context.catalog.modules[id];
        if (module.method == context.workload.method && namesModule(subject, module) &&
            moduleContains(counted.module.value_or(""), module.path)) {
            modules.push_back(id);
        }
    }
    return modules;
}

void addHeading(Details& details, const DetailsContext& context, const Subject& subject, const Rows& rows,
                const Filter& counted) {
    if (subject.opType) {
        details.title = *subject.opType;
        details.subtitle = formatCount(std::ssize(rows), "operator") + " of this type";
        return;
    }
    const std::vector<ModuleId> modules = modulesNamed(context, subject, counted);
    const std::string count = formatCount(std::ssize(modules), "module");
    if (!subject.module) {
        const std::string className = subject.moduleClass.value_or("");
        details.title = leafName(className);
        details.subtitle = count + " of class " + className + ", with their submodules";
        return;
    }
    const std::string className = modules.empty() ? "" : context.catalog.modules[modules.front()].className;
    details.title = moduleTitle(*subject.module);
    details.subtitle = (modules.size() > 1 ? count + " together" : "Module") +
                       (className.empty() ? "" : " · " + std::string(leafName(className)));
}

/// Time that is charged to a module further up, though this one takes part in it.
FractionalTicks sharedTime(const DetailsContext& context, const Subject& subject, const Filter& counted) {
    const SharedTime sharing(context.profile, context.workload);
    return meanOf(context.rowsWhere([&](const OperatorInfo& op) {
        const auto isCovered = [&](ModuleId sharer) {
            return coversModule(context.catalog, subject, sharer) &&
                   moduleContains(counted.module.value_or(""), context.catalog.modules[sharer].path);
        };
        return !subject.opType && passes(context.catalog, op, {.backend = counted.backend}) &&
               !isCovered(op.module) && std::ranges::any_of(sharing.sharersOf(op), isCovered);
    }));
}

/// Says why a module has no row of its own, where that is known.
void addReasonForNoRows(Details& details, const DetailsContext& context, const Subject& subject) {
    const UntimedNodes& untimed = untimedNodes(context.profile, context.workload);
    std::set<ModuleId> hosts;
    for (const ModuleId module : modulesNamed(context, subject, {})) {
        if (const auto fused = untimed.fusedInto.find(module); fused != untimed.fusedInto.end()) {
            hosts.insert(fused->second.begin(), fused->second.end());
        }
    }
    constexpr std::size_t kMostHosts = 8;
    FactGroup group{"Fused into"};
    for (auto host = hosts.begin(); host != hosts.end() && group.facts.size() < kMostHosts; ++host) {
        group.add(context.linkToModule("Module", *host));
    }
    if (!hosts.empty()) {
        details.caveats.emplace_back(
            "No operator of its own ran, so it is inferred to be fused into a neighbour, whose time "
            "includes its work.");
        details.groups.insert(details.groups.begin(), std::move(group));
    }
}

FactGroup compositionFacts(const DetailsContext& context, const Subject& subject, const Rows& rows) {
    FactGroup group{"Where its time goes"};
    // Where only whole runs were timed, the one row that there is holds far more than overhead.
    if (!partsOfRun(context.catalog, context.workload).brokenDown) {
        return group;
    }
    RunParts parts;
    FractionalTicks inferred;
    for (const OperatorTimes* row : rows) {
        const OperatorInfo& op = context.catalog.operators[row->op];
        parts.partFor(op.kind).count += row->mean.count;
        inferred.count += isInferred(op) ? row->mean.count : 0;
    }
    group.add(context.timeAndShare("Delegates", parts.delegates));
    group.add(context.timeAndShare("CPU kernels", parts.kernels));
    group.add(context.timeAndShare("Overhead", parts.overhead));
    if (subject.module && !subject.module->empty()) {
        group.add(context.timeAndShare("Inferred", inferred));
    }
    return group;
}

/// The costliest row that has a line. A delegate call is the last resort: its line is only where its parts
/// meet.
const OperatorInfo* tracedOperator(const Catalog& catalog, const Rows& rows) {
    const OperatorInfo* call = nullptr;
    for (const OperatorTimes* row : rows) {
        const OperatorInfo& op = catalog.operators[row->op];
        if (!op.source.empty() && op.kind != OperatorKind::Delegate) {
            return &op;
        }
        call = call == nullptr && !op.source.empty() ? &op : call;
    }
    return call;
}

}  // namespace

Details describePart(const DetailsContext& context, const Subject& subject, const Filter& filter) {
    // A module that the filter shows keeps its whole total.
    const Filter counted{.module = subject.module ? std::nullopt : filter.module, .backend = filter.backend};
    const Rows rows = context.rowsWhere([&](const OperatorInfo& op) {
        return covers(context.catalog, subject, op) && passes(context.catalog, op, counted);
    });
    const FractionalTicks shared = sharedTime(context, subject, counted);
    Details details;
    addHeading(details, context, subject, rows, counted);
    if (counted.hidesRows()) {
        details.caveats.emplace_back("Only the operators that pass the filter are counted.");
    }
    const bool hasInferred = std::ranges::any_of(
        rows, [&](const OperatorTimes* row) { return isInferred(context.catalog.operators[row->op]); });
    std::string signs(shared.count > 0 ? markSign(Mark::Kind::AtLeast) : "");
    // The whole run is what it is, whichever module each part of it belongs to.
    const bool isWholeRun =
        coversModule(context.catalog, subject, context.catalog.methods[context.workload.method].root);
    if (!subject.opType && !isWholeRun && hasInferred) {
        signs = signs.empty() ? markSign(Mark::Kind::Inferred) : signs;
        details.caveats.emplace_back(
            "The backend does not say which module its operators belong to, so that was inferred.");
    }
    if (subject.opType || !isWholeRun) {
        signs += context.estimateSign(rows);
    }
    context.addTimes(details, rows, signs, subject.block);
    if (shared.count > 0) {
        details.caveats.push_back(
            fmt::format("It shares another {} per run with other modules. That time cannot be split, so it "
                        "counts towards a module above this one.",
                        context.time(shared)));
    }
    details.groups = {context.costliest("Costliest operators", rows),
                      compositionFacts(context, subject, rows)};
    if (subject.module && !subject.opType) {
        details.groups.insert(details.groups.begin(),
                              moduleWorkFacts(context, *subject.module, rows, filter, details.samples));
    }
    if (rows.empty() && !subject.opType) {
        addReasonForNoRows(details, context, subject);
    }
    if (subject.module && !subject.module->empty()) {
        const std::string parent(parentPath(*subject.module));
        details.groups.push_back(
            {"Module",
             {{"Parent", moduleTitle(parent), Subject{.method = context.workload.label, .module = parent}}}});
    }
    if (const OperatorInfo* traced = tracedOperator(context.catalog, rows)) {
        context.addFrames(details, *traced);
        details.framesOwner = traced->op;
    }
    return details;
}

Details describeMethod(const DetailsContext& context) {
    if (!context.filter.method) {
        return {.title = "No method", .subtitle = "The open files contain no method and no run."};
    }
    // Left in their order, since sorting them all would take most of the time here.
    Rows rows(context.workload.operators.size());
    std::iota(rows.begin(), rows.end(), context.workload.operators.data());
    Details details{.title = context.workload.label,
                    .subtitle = "The whole method. Select anything on a page to see its details here."};
    context.addTimes(details, rows);
    // A whole run is all of itself.
    details.figures.resize(std::min<std::size_t>(details.figures.size(), 2));

    const MethodInfo& method = context.catalog.methods[context.workload.method];
    FactGroup program{"Program"};
    program.add({"Instructions", method.instructionCount ? formatCount(*method.instructionCount) : ""});
    program.add({"Shapes", method.dynamic ? "Dynamic; sizes are shown as bounds, such as ≤48" : ""});
    Rows operators = rows;
    std::erase_if(operators, [&](const OperatorTimes* row) {
        const OperatorKind kind = context.catalog.operators[row->op].kind;
        return kind != OperatorKind::Kernel && kind != OperatorKind::DelegateOp;
    });
    details.groups = {compositionFacts(context, {.module = ""}, rows),
                      context.costliest("Costliest operators, by mean time", operators), program};
    return details;
}

}  // namespace etscope
