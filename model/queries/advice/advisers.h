// The parts of adviceFor(), each in a file of its own and listed in advice.cpp.
#pragma once

#include <span>
#include <vector>

#include "model/queries/advice/advice.h"

namespace etscope {

/// The share of the median run from which a cause is worth a tested change, and worth telling without one.
constexpr double kWorthChanging = 0.02;
constexpr double kWorthTelling = 0.05;

/// The operators of the workload's method, whether or not they ran.
std::vector<OperatorId> operatorsOfMethod(const Catalog& catalog, const Workload& workload);

/// Absent unless the workload timed one of them.
std::optional<Stake> stakeOf(const Workload& workload, std::span<const OperatorId> operators);

/// It leaves out what is not worth the user's attention. The workload may have no runs.
using Adviser = std::vector<Advice>(const Profile& profile, const Workload& workload,
                                    const Progress& progress);

Adviser adviseOnMissingDelegates;
Adviser adviseOnFallbacks;
Adviser adviseOnFloatLayers;
Adviser adviseOnSlowLayers;
Adviser adviseOnRecording;
Adviser adviseOnDuplicateWeights;

}  // namespace etscope
