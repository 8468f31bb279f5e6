// The steps that commands share.
#pragma once

#include <memory>

#include "app/cli/console.h"
#include "app/cli/options.h"

namespace etscope {

/// Loads `inputs`, then applies the options' time scale and assignments and checks their filter.
std::shared_ptr<Profile> openProfile(const LoadRequest& inputs, const Options& options,
                                     const Console& console);

void printDiagnostics(const std::vector<Diagnostic>& diagnostics, const Console& console);
void printDiagnostics(const Profile& profile, const Filter& filter, const Console& console);

/// Writes in the options' format, to their output file or else to standard output.
void emitTable(Table table, const Options& options, const Console& console);

}  // namespace etscope
