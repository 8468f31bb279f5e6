// A selection of several operators.
#include <algorithm>

#include "model/base/text/format.h"
#include "model/display/details/describers.h"
#include "model/queries/advice/advice.h"

namespace etscope {

Details describeSeveral(const DetailsContext& context, const Subject& subject) {
    Rows rows = context.rowsWhere([](const OperatorInfo& /*op*/) { return true; });
    std::erase_if(rows, [&](const OperatorTimes* row) {
        return !std::ranges::binary_search(subject.operators, row->op);
    });
    const OperatorInfo& first =
        context.catalog.operators[rows.empty() ? subject.operators.front() : rows.front()->op];
    Details details{.title = subject.advice.empty() ? first.op : subject.advice,
                    .subtitle = formatCount(std::ssize(subject.operators), "operator") + " together"};
    context.addTimes(details, rows, context.estimateSign(rows));
    if (!subject.advice.empty()) {
        for (const Advice& advice : adviceFor(context.profile, context.workload, context.progress)) {
            if (advice.title == subject.advice) {
                FactGroup& group = details.groups.emplace_back(FactGroup{"Advice"});
                group.add({"", advice.evidence});
                group.add({"", advice.changeText(context.profile.wording())});
                group.add({"", advice.python.empty()
                                   ? ""
                                   : "The Overview page has the Python code for this change."});
                break;
            }
        }
    }
    details.groups.push_back(context.costliest("Costliest operators", rows));
    context.addFrames(details, first);
    details.framesOwner = first.op;
    return details;
}

}  // namespace etscope
