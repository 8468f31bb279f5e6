// What the tests of `etscope-cli record` share.
#pragma once

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/reports.h"
#include "tests/support/stand_ins.h"

namespace etscope::test {

using Words = std::vector<std::string>;

inline std::string twinsProgram() {
    return fixture("twin_methods/model.pte");
}

/// Asks for the three runs that the stand-ins replay, unless `options` say otherwise.
inline Words recordWords(const std::string& program, const std::filesystem::path& folder,
                         const Words& options) {
    Words words{"record", program, "-o", folder.string(), "--warm-up", "1", "--repeat", "2"};
    words.insert(words.end(), options.begin(), options.end());
    return words;
}

inline CliRun recordInto(const std::filesystem::path& folder, const Words& options,
                         const std::string& program = twinsProgram()) {
    return cli(recordWords(program, folder, options));
}

inline void requireRecorded(const CliRun& run) {
    INFO(run.err);
    REQUIRE(run.status == 0);
}

inline void checkOneError(const CliRun& run, const Words& parts) {
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(std::ranges::count(run.err, '\n') == 1);
    for (const std::string& part : parts) {
        CHECK_THAT(run.err, holds(part));
    }
}

inline CsvRows recordedRows(const std::filesystem::path& folder, std::string_view report = "recording") {
    return reportRows(*openPaths({folder}), report);
}

}  // namespace etscope::test
