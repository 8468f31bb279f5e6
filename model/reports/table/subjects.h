// How one selection is found among the rows of different reports.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/reports/table/listing.h"
#include "model/store/catalog.h"

namespace etscope {

/// An operator with its instruction and module, as the rows of `operators` name it.
Subject subjectOf(const Catalog& catalog, const std::string& method, OperatorId op);

/// What follows the name of a delegate call, since all have the same: ` #12`. Empty for other operators.
std::string callSuffix(const OperatorInfo& op);

/// Whether a module is the subject's own: by its path, folded or not, or else by its class.
bool namesModule(const Subject& subject, const ModuleInfo& module);
/// Whether it is one of those, or lies below one.
bool coversModule(const Catalog& catalog, const Subject& subject, ModuleId module);
/// Whether a row's time counts towards the subject's operator type, module or class of modules.
bool covers(const Catalog& catalog, const Subject& subject, const OperatorInfo& op);

/// The row that is about the selection itself, else one about what holds it: its call, module or run.
/// Calls are told from the operators inside them by the `catalog`, and without one are not found.
std::optional<std::size_t> rowFor(const Table& table, const Subject& selection,
                                  const Catalog* catalog = nullptr);
std::optional<std::size_t> rowFor(const Listing& listing, const Subject& selection,
                                  const Catalog* catalog = nullptr);

/// Tells which rows, boxes and tensors a selection of several operators takes in.
class SelectedOperators {
public:
    SelectedOperators() = default;
    SelectedOperators(const Catalog& catalog, const Subject& selection);

    bool empty() const { return operators_.empty(); }
    /// Whether it is one of them, or else the instruction, the module or the type of one.
    bool holds(const Subject& subject) const;

private:
    std::string method_;
    std::vector<OperatorId> operators_;
    std::set<InstructionId> kernels_;
    /// Folded too.
    std::set<std::string> modules_;
    std::set<std::string> types_;
};

}  // namespace etscope
