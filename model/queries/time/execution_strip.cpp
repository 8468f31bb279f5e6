#include "model/queries/time/execution_strip.h"

#include <map>

namespace etscope {
namespace {

std::vector<StripStep> listedSteps(const Catalog& catalog, MethodId method) {
    std::vector<StripStep> steps;
    for (const auto& [key, info] : catalog.instructions) {
        if (key.first == method) {
            steps.push_back({.instruction = key.second, .op = info.op});
        }
    }
    return steps;
}

}  // namespace

std::vector<StripStep> executionStrip(const Catalog& catalog, const Workload& workload) {
    std::vector<StripStep> steps;
    std::map<InstructionId, std::size_t> positions;
    for (const OperatorTimes& times : workload.operators) {
        const OperatorInfo& op = catalog.operators[times.op];
        if (!op.instruction || op.kind == OperatorKind::Overhead) {
            continue;
        }
        const auto [position, isNew] = positions.try_emplace(*op.instruction, steps.size());
        if (isNew) {
            steps.push_back({.instruction = *op.instruction, .op = times.op});
        }
        StripStep& step = steps[position->second];
        step.mean.count += times.mean.count;
        if (op.kind == OperatorKind::Delegate) {
            step.op = times.op;
        }
    }
    return steps.empty() ? listedSteps(catalog, workload.method) : steps;
}

}  // namespace etscope
