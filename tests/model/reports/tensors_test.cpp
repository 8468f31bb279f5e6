#include <cmath>
#include <limits>
#include <sstream>

#include "model/exports/exports.h"
#include "model/exports/npy_export.h"
#include "model/exports/npy_writer.h"
#include "model/loading/build_profile.h"
#include "model/queries/compare/accuracy_loss.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/reports/compare/compare_tensors.h"
#include "parsers/backends/registry.h"
#include "parsers/loader.h"
#include "tests/model/reports/content_reports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/logged_run.h"

namespace etscope::test {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

template <typename Number>
RawTensor vectorOf(const char* dtype, const std::vector<Number>& numbers) {
    const auto bytes = std::make_shared<const std::string>(bytesOfNumbers(numbers));
    return {dtype, {std::ssize(numbers)}, {1}, asBytes(*bytes), bytes};
}

std::string valuesAsText(const RawTensor& tensor) {
    std::string text;
    for (TensorReader reader(tensor); !reader.done();) {
        text += reader.nextText() + " ";
    }
    return text;
}

TEST_CASE("Small floating-point types are decoded", "[contents]") {
    using Halves = std::vector<std::uint16_t>;
    using Octets = std::vector<std::uint8_t>;
    CHECK(valuesAsText(vectorOf("float16", Halves{0x3c00, 0xc100, 0x7bff, 1, 0xfc00, 0x7e00})) ==
          "1 -2.5 65504 5.9604645e-08 -inf nan ");
    CHECK(valuesAsText(vectorOf("bfloat16", Halves{0x3f80, 0x4049, 0x7f80})) == "1 3.140625 inf ");
    CHECK(valuesAsText(vectorOf("float8_e4m3fn", Octets{0x38, 0x7e, 0x7f})) == "1 448 nan ");
    CHECK(valuesAsText(vectorOf("float8_e4m3fnuz", Octets{0x40, 0x7f, 0x80})) == "1 240 nan ");
    CHECK(valuesAsText(vectorOf("float8_e5m2", Octets{0x3c, 0x7b, 0x7c})) == "1 57344 inf ");
    CHECK(valuesAsText(vectorOf("int64", Integers{9007199254740993})) == "9007199254740993 ");
}

TEST_CASE("A tensor that reaches beyond its data is never read", "[contents]") {
    RawTensor tensor = vectorOf("float32", std::vector<float>(4));
    CHECK(isDecodable(tensor));
    SECTION("by its strides") {
        tensor.strides = {GENERATE(std::int64_t{2}, -1, std::numeric_limits<std::int64_t>::max())};
    }
    SECTION("by its sizes") {
        tensor.sizes = {GENERATE(5, -1)};
    }
    SECTION("by repeating one element without end") {
        tensor = {"float32", {std::int64_t{1} << 35}, {0}, tensor.data};
    }
    CHECK_FALSE(fitsItsData(tensor));
}

TEST_CASE("Statistics and histograms leave out what is not finite", "[contents]") {
    const RawTensor tensor = vectorOf("float32", std::vector<float>{1, std::nanf(""), 2, -kInfinity, 9});
    CHECK(statisticsOf(tensor) == TensorStatistics{1, 9, 4, 2, 1});
    CHECK(histogramOf(tensor, 4).counts == Integers{2, 0, 0, 1});
    CHECK(histogramOf(vectorOf("int8", std::vector<std::int8_t>{-1, 1, 1}), 64).counts == Integers{1, 0, 2});
    CHECK(histogramOf(vectorOf("float32", std::vector<float>{3, 3}), 64).counts == Integers{2});
    CHECK(statisticsOf(vectorOf("float32", std::vector<float>{})) == TensorStatistics());
}

TEST_CASE("Differences are exact, and undefined where they should be", "[contents]") {
    const auto between = [](const std::vector<float>& reference, const std::vector<float>& actual) {
        Difference difference;
        difference.add(vectorOf("float32", reference), vectorOf("float32", actual));
        return difference;
    };
    const Difference some = between({3, 4}, {3, 4.5});
    CHECK(some.mse() == 0.125);
    CHECK(some.snrDecibels().value() == Approx(20));
    CHECK(some.cosine().value() == Approx(27 / (5 * std::sqrt(29.25))));
    CHECK(between({1, -kInfinity}, {1, -kInfinity}).snrDecibels() == kInfinity);
    CHECK_FALSE(between({1, 2}, {1, std::nanf("")}).mse());
    CHECK_FALSE(between({0}, {1}).cosine());
}

TEST_CASE("Logged tensors have their statistics, roles and modules", "[contents]") {
    const auto profile = openPaths({fixture("tensors_int8")});
    const Table table =
        runReport("tensors", *profile, {.runs = BlockSet::parse("1"), .module = "0.fc1"}, Progress());
    CHECK(columnOf<std::string>(table, "role") == Texts{"input", "output", "input", "output"});
    CHECK(columnOf<std::string>(table, "dtype") == Texts{"int8", "int8", "int8", "float32"});
    CHECK(columnOf<double>(table, "mean").back() == Approx(0.051005009));
    CHECK_FALSE(diagnosed(*profile, "tensor-logging").empty());
    CHECK(diagnosed(*profile, "non-finite").empty());
}

TEST_CASE("Accuracy is the same from a .bpte and from a record", "[contents]") {
    const std::filesystem::path bundle = fixture("tensors_int8");
    const auto profile = openPaths({bundle / "etdump.etdp", bundle / "debug_buffer.bin",
                                    bundle / GENERATE("model.bpte", "etrecord.bin")});
    const Table table = runReport("accuracy", *profile, {}, Progress());
    REQUIRE(columnOf<std::int64_t>(table, "test_case") == Integers{0, 1});
    CHECK(columnOf<double>(table, "mse")[0] == Approx(1.07696051e-05));
    CHECK(columnOf<double>(table, "snr_db")[1] == Approx(20.9000539));
    CHECK(columnOf<double>(table, "cosine")[1] == Approx(0.995944125979).epsilon(1e-9));
    CHECK_FALSE(diagnosed(*profile, "test-cases-in-order").empty());
}

TEST_CASE("Accuracy says why a run of no certain method has none", "[contents]") {
    Bundle bundle = readBundle({{fixture("tensors_fp32")}}, Progress());
    bundle.record.reset();
    REQUIRE(bundle.program);
    std::vector<ProgramMethod>& methods = bundle.program->content.methods;
    methods.push_back(methods.front());
    methods.back().name = "twin";
    const auto profile = buildProfile(bundle, allBackends(), Progress());
    CHECK(reportRows(*profile, "accuracy").column("mse") == Texts{"", ""});

    profile->assign(Assignment::parse("forward=2"));
    const CsvRows rows = reportRows(*profile, "accuracy");
    CHECK(rows.column("test_case") == Texts{"", ""});
    CHECK_THAT(rows.only({{"method", "forward|twin"}})["note"], holds("matches several methods"));
    CHECK_THAT(rows.only({{"method", "forward"}})["note"], holds("you assigned its run"));
}

TEST_CASE("A run keeps its accuracy in a group of its own method", "[contents]") {
    const auto profile = openFixtures({"tensors_int8"});
    profile->assign(Assignment::parse("forward:late=2"));
    CHECK(reportRows(*profile, "accuracy").only({{"method", "forward:late"}}).number("snr_db") ==
          Approx(20.9000539));
}

TEST_CASE("Without its own buffer a dump shows no values", "[contents]") {
    const ScratchFolder folder;
    const bool wrong = GENERATE(false, true);
    if (wrong) {
        writeFile(folder / "debug_buffer.bin",
                  readFile(fixture("tensors_int8/debug_buffer.bin")).substr(0, 9000));
    }
    writeFile(folder / "etdump.etdp", readFile(fixture("tensors_int8/etdump.etdp")));
    const auto profile = openPaths({folder.path(), fixture("tensors_int8/model.bpte")});
    CHECK_FALSE(diagnosed(*profile, wrong ? "wrong-debug-buffer" : "no-debug-buffer").empty());
    const Table table = runReport("tensors", *profile, {}, Progress());
    CHECK(columnOf<std::monostate>(table, "mean").size() == 64);
    CHECK(runReport("accuracy", *profile, {}, Progress()).rows.empty());
    CHECK_THROWS_WITH(saveNpy(*profile, LoggedTensorId(0), folder / "t.npy"), holds("debug buffer"));
}

TEST_CASE("The first infinity and the first NaN are pointed out", "[contents]") {
    const ScratchFolder folder;
    const float nan = std::nanf("");
    writeLoggedRun(folder, {1, 2, 3, 4, 1, 2, 3, kInfinity, 1, 2, nan, 4, nan, nan, nan, nan});
    const std::string messages = diagnosed(*openPaths({folder.path()}), "non-finite");
    CHECK_THAT(messages, holds("first infinity is in tensor 1: the output of"));
    CHECK_THAT(messages, holds("first NaN is in tensor 2"));
    CHECK_THAT(messages, !holds("tensor 3"));
}

TEST_CASE("A .npy holds the values in row-major order", "[contents]") {
    const ScratchFolder folder;
    writeLoggedRun(folder, {0, 0, 0, 0, 1, 3, 2, 4});
    const auto profile = openPaths({folder.path()});
    // A new run may overwrite the buffer while the profile is open.
    writeFile(folder / "debug_buffer.bin", "");
    exportFiles(*profile, {}, {.npyFolder = folder / "out"}, Progress());
    const std::string file = readFile(folder / "out/tensor_1.npy");
    CHECK_THAT(file, holds("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }"));
    CHECK(file.substr(128) == bytesOfNumbers(std::vector<float>{1, 2, 3, 4}));

    std::ostringstream widened;
    writeNpy(vectorOf("bfloat16", std::vector<std::uint16_t>{0x3f80}), widened);
    CHECK_THAT(widened.str(), holds("'<f4'") && holds("(1,)"));
    CHECK(widened.str().ends_with(bytesOfNumbers(std::vector<float>{1})));
}

TEST_CASE("The largest loss is where the relative error grows most", "[contents]") {
    const auto dropIn = [](const std::vector<double>& ratios) { return largestLoss(ratios); };
    CHECK(dropIn({40, 39, 80, 38, 25, 24}) == 4U);
    CHECK(dropIn({kInfinity, 40, 41}) == 1U);
    CHECK(dropIn({kInfinity, 120, 30}) == 2U);
    CHECK(dropIn({40, 20, -kInfinity, -kInfinity}) == 2U);
    CHECK(dropIn({18, 17.9, 23}) == 0U);
    CHECK_FALSE(dropIn({kInfinity, kInfinity}));
}

TEST_CASE("A quantised run is compared module by module", "[contents]") {
    const auto base = openPaths({fixture("tensors_fp32")});
    const auto changed = openPaths({fixture("tensors_int8")});
    const Table table = compareTensors(*base, *changed, {.runs = BlockSet::parse("2")}, Progress()).table;
    REQUIRE(table.rows.size() == 10);
    CHECK(table.rows.front().subject.module == "0.fc1");
    CHECK(columnOf<std::string>(table, "base_op").front() == "aten::addmm.out");
    // The float run's output is the reference, to within rounding.
    CHECK(columnOf<double>(table, "snr_db").back() == Approx(20.9000539).epsilon(1e-4));

    const Table same = compareTensors(*base, *base, {}, Progress()).table;
    CHECK(columnOf<double>(same, "mse") == std::vector(14, 0.0));
    CHECK(columnOf<std::int64_t>(same, "runs") == Integers(14, 2));
    CHECK_THROWS_WITH(compareTensors(*openPaths({fixture("twin_methods")}), *base, {}, Progress()),
                      holds("base files hold no tensor"));
}

}  // namespace
}  // namespace etscope::test
