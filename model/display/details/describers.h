// The parts of describe(), one for each kind of selection.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/display/details/details.h"
#include "model/queries/time/workload.h"

namespace etscope {

/// Rows of a workload, the costliest first.
using Rows = std::vector<const OperatorTimes*>;

/// The selection's method with its chosen runs, and the wording that all kinds of selection share.
struct DetailsContext {
    const Profile& profile;
    const Catalog& catalog;
    const Workload& workload;
    const Filter& filter;
    const Progress& progress;

    /// The costliest first.
    Rows rowsWhere(const std::function<bool(const OperatorInfo&)>& isWanted) const;
    /// The instruction's kernel or delegate call: the row that ran, if one did.
    std::optional<OperatorId> rowOfInstruction(std::optional<InstructionId> instruction) const;

    std::string time(FractionalTicks ticks) const;
    /// `≈` if the time of any of them is a backend's estimate.
    std::string estimateSign(const Rows& rows) const;
    /// Among its method's runs, from 1, whatever the filter.
    std::int64_t runNumber(BlockId run) const;
    /// `1.20 ms, 12.3%`.
    Fact timeAndShare(const std::string& name, FractionalTicks ticks) const;
    Fact linkToOperator(const std::string& name, OperatorId op) const;
    Fact linkToModule(const std::string& name, ModuleId module) const;
    FactGroup costliest(const std::string& title, const Rows& rows) const;

    /// Fills in the figures, samples and statistics from the rows' total in each run. `sign` marks the
    /// figures.
    void addTimes(Details& details, const Rows& rows, std::string_view sign = {},
                  std::optional<BlockId> block = {}) const;
    void addFrames(Details& details, const OperatorInfo& op) const;
};

FractionalTicks meanOf(const Rows& rows);

/// Arithmetic and bytes. `samples` are the selection's time in each run.
FactGroup operatorWorkFacts(const DetailsContext& context, OperatorId id, const std::vector<Ticks>& samples);
FactGroup callWorkFacts(const DetailsContext& context, std::optional<InstructionId> call,
                        const std::vector<Ticks>& samples);
FactGroup moduleWorkFacts(const DetailsContext& context, const std::string& path, const Rows& rows,
                          const Filter& filter, const std::vector<Ticks>& samples);

/// With a `block`, these also give the time in that run.
Details describeOperator(const DetailsContext& context, OperatorId id, std::optional<BlockId> block);
Details describeCall(const DetailsContext& context, OperatorId id, std::optional<BlockId> block);
/// A module, a class of modules or a type of operator, with the rows that its own report counts under
/// `filter`.
Details describePart(const DetailsContext& context, const Subject& subject, const Filter& filter);
/// The operators of a piece of advice, of a cause of fallbacks or of a folded row.
Details describeSeveral(const DetailsContext& context, const Subject& subject);
/// A node that no row times alone.
Details describeNode(const DetailsContext& context, NodeId id);
Details describeBlock(const DetailsContext& context, const Block& block);
Details describeMethod(const DetailsContext& context);

}  // namespace etscope
