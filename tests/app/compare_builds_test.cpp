#include <algorithm>
#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/cli_run.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

CliRun compareFixtures(const std::string& level, const std::string& base, const std::string& next,
                       const std::vector<std::string>& options = {}) {
    std::vector<std::string> command{"compare", level,         "--base",   fixture(base),
                                     "--new",   fixture(next), "--format", "csv"};
    command.insert(command.end(), options.begin(), options.end());
    return cli(command);
}

TEST_CASE("The changes of a file's parts sum to the file's", "[compare]") {
    const CliRun run = compareFixtures("size", "convnet_portable/model.pte", "convnet_xnnpack/model.pte");
    CHECK(run.out.starts_with("part,base_bytes,new_bytes,delta_bytes,"));
    const CsvRows parts = parseCsvRows(run.out);
    CHECK(parts.total("delta_bytes") ==
          static_cast<double>(std::ssize(readFile(fixture("convnet_xnnpack/model.pte"))) -
                              std::ssize(readFile(fixture("convnet_portable/model.pte")))));
    CHECK(parts.front() == parts.only({{"part", "named data"}, {"status", "added"}, {"base_bytes", ""}}));
}

TEST_CASE("Arenas and the weights of modules are compared", "[compare]") {
    const auto planned = [](const char* bundle) {
        return reportRows(*openFixtures({bundle}), "memory").total("planned_bytes");
    };
    CHECK(parseCsvRows(compareFixtures("memory", "convnet_portable", "convnet_xnnpack").out)
              .only({{"method", "forward"}, {"arena", "1"}})
              .number("delta_bytes") == planned("convnet_xnnpack") - planned("convnet_portable"));

    const CsvRows quantised =
        parseCsvRows(compareFixtures("weights", "tensors_fp32", "tensors_int8", {"--sort", "change"}).out);
    CHECK(quantised.front().number("change") < -0.6);
    CHECK(quantised.only({{"module", "0.fc1"}})["base_dtype"] == "float32");
    CHECK(quantised.only({{"module", "0.fc1"}})["new_dtype"] == "qint8");
    CHECK(parseCsvRows(compareFixtures("weights", "tensors_fp32/model.bpte", "tensors_int8").out)
              .only()["module"]
              .empty());
}

TEST_CASE("The order of a comparison is chosen before its rows are cut", "[compare]") {
    const auto deltas = [](const std::vector<std::string>& options) {
        std::vector<double> found;
        for (const CsvRow& row :
             parseCsvRows(compareFixtures("op-types", "convnet_portable", "convnet_xnnpack", options).out)) {
            found.push_back(row.number("delta_ms"));
        }
        return found;
    };
    const std::vector<double> byDefault = deltas({});
    REQUIRE(byDefault.size() > 3);
    CHECK(std::ranges::is_sorted(byDefault, std::greater()));
    CHECK(deltas({"--sort", "decrease", "--top", "1"}) == std::vector{byDefault.back()});
    CHECK(std::ranges::is_sorted(deltas({"--sort", "change"}), {},
                                 [](double delta) { return -std::abs(delta); }));
}

TEST_CASE("What a comparison of bytes cannot do is refused", "[compare]") {
    CHECK_THAT(compareFixtures("size", "convnet_xnnpack/etdump.etdp", "convnet_xnnpack").err,
               holds("the base build has no program"));
    CHECK_THAT(compareFixtures("memory", "convnet_xnnpack", "convnet_xnnpack", {"--method", "decode"}).err,
               holds("neither program has a method decode"));
    CHECK_THAT(compareFixtures("weights", "sessions/version_1.etscope", "twin_methods").err,
               holds("open its original files"));
    CHECK(compareFixtures("size", "convnet_xnnpack", "convnet_xnnpack", {"--fail-over", "5"}).status == 2);
    CHECK(compareFixtures("tensors", "tensors_fp32", "tensors_int8", {"--sort", "change"}).status == 2);
}

}  // namespace
}  // namespace etscope::test
