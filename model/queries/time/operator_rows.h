// What the reports with a row per operator share.
#pragma once

#include <string_view>
#include <vector>

#include "model/queries/subject.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// An operator of a workload. Its figures are absent when the method has no runs.
struct OperatorRow {
    const Workload* workload = nullptr;
    OperatorId id;
    const OperatorInfo* info = nullptr;
    std::string_view module;
    const OperatorTimes* times = nullptr;

    std::optional<double> callsPerRun() const;
    std::optional<FractionalTicks> mean() const;
    std::optional<FractionalTicks> median() const;
    std::optional<double> share() const;
    Subject subject() const;
};

/// Whether a method without runs gets rows: only when it is asked for, or nothing has runs.
bool isListed(const Profile& profile, const Workload& workload, const Filter& filter);

/// The rows that pass the filter, in order of execution. For a method without runs, its instructions.
std::vector<OperatorRow> operatorRows(const Profile& profile, const Workload& workload, const Filter& filter);

}  // namespace etscope
