#pragma once

#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/findings/diagnose.h"
#include "model/reports/report.h"
#include "model/store/profile.h"
#include "tests/support/reports.h"

namespace etscope::test {

/// Throws for a cell of another type, or an empty one.
template <typename Value>
std::vector<Value> columnOf(const Table& table, std::string_view name) {
    std::vector<Value> values;
    for (const Row& row : table.rows) {
        values.push_back(std::get<Value>(table.cell(row, name)));
    }
    return values;
}

/// The messages with this code, one after another.
inline std::string diagnosed(const Profile& profile, std::string_view code) {
    std::string messages;
    for (const Diagnostic& diagnostic : diagnose(profile, {}, Progress())) {
        messages += diagnostic.code == code ? diagnostic.message() : "";
    }
    return messages;
}

using Integers = std::vector<std::int64_t>;
using Texts = std::vector<std::string>;

}  // namespace etscope::test
