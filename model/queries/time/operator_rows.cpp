#include "model/queries/time/operator_rows.h"

namespace etscope {

Subject OperatorRow::subject() const {
    return {
        .method = workload->label, .op = id, .instruction = info->instruction, .module = std::string(module)};
}

bool isListed(const Profile& profile, const Workload& workload, const Filter& filter) {
    return !workload.runs.empty() || filter.method || !profile.catalog().has(FileKind::Dump);
}

std::vector<OperatorRow> operatorRows(const Profile& profile, const Workload& workload,
                                      const Filter& filter) {
    const Catalog& catalog = profile.catalog();
    std::vector<OperatorRow> rows;
    rows.reserve(workload.operators.size());
    const auto add = [&](OperatorId id, const OperatorTimes* times) {
        const OperatorInfo& info = catalog.operators[id];
        if (passes(catalog, info, filter)) {
            rows.push_back({&workload, id, &info, catalog.modules[info.module].path, times});
        }
    };
    for (const OperatorTimes& times : workload.operators) {
        add(times.op, &times);
    }
    if (workload.runs.empty() && isListed(profile, workload, filter)) {
        for (const auto& [key, instruction] : catalog.instructions) {
            if (key.first == workload.method) {
                add(instruction.op, nullptr);
            }
        }
    }
    return rows;
}

}  // namespace etscope
