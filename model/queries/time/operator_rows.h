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

    // Inline, so that asking a listing for one cell does not compute the others.
    std::optional<double> callsPerRun() const {
        return times != nullptr ? std::optional(static_cast<double>(times->calls) /
                                                static_cast<double>(workload->runs.size()))
                                : std::nullopt;
    }
    std::optional<FractionalTicks> mean() const {
        return times != nullptr ? std::optional(times->mean) : std::nullopt;
    }
    std::optional<FractionalTicks> median() const {
        return times != nullptr ? std::optional(times->median) : std::nullopt;
    }
    std::optional<double> share() const {
        return times != nullptr ? workload->share(times->mean) : std::nullopt;
    }
    Subject subject() const;
};

/// Whether a method without runs gets rows: only when it is asked for, or nothing has runs.
bool isListed(const Profile& profile, const Workload& workload, const Filter& filter);

/// The rows that pass the filter, in order of execution. For a method without runs, its instructions.
std::vector<OperatorRow> operatorRows(const Profile& profile, const Workload& workload, const Filter& filter);

}  // namespace etscope
