#include "model/display/details/details.h"

#include <utility>

#include "model/display/details/describers.h"

namespace etscope {

void FactGroup::add(Fact fact) {
    if (!fact.value.empty()) {
        facts.push_back(std::move(fact));
    }
}

Details describe(const Profile& profile, const Filter& filter, const Subject& subject,
                 const Progress& progress) {
    const Filter runs{.method = subject.method.empty() ? filter.method : subject.method,
                      .skip = filter.skip,
                      .runs = filter.runs};
    const auto workloads = measure(profile, runs, progress);
    const Workload none;
    const DetailsContext context{profile, profile.catalog(), workloads.empty() ? none : *workloads.front(),
                                 runs, progress};

    if (!subject.operators.empty()) {
        return describeSeveral(context, subject);
    }
    if (subject.node) {
        return describeNode(context, *subject.node);
    }
    if (subject.op && context.catalog.operators[*subject.op].kind != OperatorKind::Delegate) {
        return describeOperator(context, *subject.op, subject.block);
    }
    if (const std::optional<OperatorId> op =
            subject.op ? subject.op : context.rowOfInstruction(subject.instruction)) {
        return context.catalog.operators[*op].kind == OperatorKind::Delegate
                   ? describeCall(context, *op, subject.block)
                   : describeOperator(context, *op, subject.block);
    }
    if (subject.module || subject.opType || subject.moduleClass) {
        return describePart(context, subject, filter);
    }
    return subject.block ? describeBlock(context, profile.blocks()[*subject.block]) : describeMethod(context);
}

}  // namespace etscope
