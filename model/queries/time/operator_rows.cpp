#include "model/queries/time/operator_rows.h"

namespace etscope {

std::optional<double> OperatorRow::callsPerRun() const {
    if (times == nullptr) {
        return std::nullopt;
    }
    return static_cast<double>(times->calls) / static_cast<double>(workload->runs.size());
}

std::optional<FractionalTicks> OperatorRow::mean() const {
    return times != nullptr ? std::optional(times->mean) : std::nullopt;
}

std::optional<FractionalTicks> OperatorRow::median() const {
    return times != nullptr ? std::optional(times->median) : std::nullopt;
}

std::optional<double> OperatorRow::share() const {
    return times != nullptr ? workload->share(times->mean) : std::nullopt;
}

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
