// How the reports show a weight's module, and a module's weights.
#pragma once

#include "model/queries/weights/module_weights.h"
#include "model/queries/weights/stored_weights.h"
#include "model/reports/table/table.h"

namespace etscope {

class ProgramLabels;

/// The weight's module, or without one the call or kernel that reads it.
Subject subjectOfUse(const ProgramLabels& labels, const WeightUseRow& use);
/// Marks the cell of a module or a name that is inferred.
void markIfInferred(Row& row, std::size_t column, const WeightUseRow& use);

Column weightBytesColumn();
Cell weightBytesCell(const std::optional<ModuleWeights>& modules, std::string_view path);
/// Appends that cell, with its marks.
void addWeightBytes(Row& row, const std::optional<ModuleWeights>& modules, std::string_view path);

}  // namespace etscope
