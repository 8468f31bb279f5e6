#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "model/reports/report.h"
#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

// A line of cases.txt is a report, its input and its options. The report's CSV lies beside that file.
TEST_CASE("Each report gives its expected CSV", "[reports]") {
    std::set<std::string, std::less<>> tested;
    std::istringstream cases(readFile(fixture("reports/cases.txt")));
    for (std::string line; std::getline(cases, line);) {
        std::istringstream words(line);
        std::string report;
        std::string input;
        words >> report >> input;
        std::vector<std::string> command{"report", report, fixture(input), "--format", "csv"};
        command.insert(command.end(), std::istream_iterator<std::string>(words), {});
        const CliRun run = cli(command);
        INFO(line << '\n' << run.err);
        CHECK(run.out == readFile(fixture("reports/" + report + ".csv")));
        CHECK(std::ranges::count(run.out, '\n') > 1);
        tested.insert(report);
    }
    for (const Report& report : allReports()) {
        INFO(report.name);
        CHECK(tested.contains(report.name));
    }
}

}  // namespace
}  // namespace etscope::test
