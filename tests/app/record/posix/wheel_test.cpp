#include <fstream>
#include <numeric>

#include "app/cli/record/input_values.h"
#include "model/exports/npy_writer.h"
#include "model/records/tensors/tensor_reader.h"
#include "tests/app/record/record_run.h"

namespace etscope::test {
namespace {

/// Its elements count up from 0.
std::string writeCountingNpy(const std::filesystem::path& path, const std::vector<std::int64_t>& sizes) {
    std::vector<float> values(elementCount(sizes).value());
    std::iota(values.begin(), values.end(), 0.0F);
    const Bytes bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(float));
    std::ofstream out(path, std::ios::binary);
    writeNpy({"float32", sizes, denseStrides(sizes), bytes}, out);
    return path;
}

std::vector<double> numbersInBytes(const std::string& dtype, const std::string& bytes) {
    const RawTensor tensor{dtype, {std::ssize(bytes) / elementBytes(dtype)}, {1}, asBytes(bytes)};
    std::vector<double> numbers;
    for (TensorReader reader(tensor); !reader.done();) {
        numbers.push_back(reader.next());
    }
    return numbers;
}

TEST_CASE("The wheel's release and threads are kept", "[record]") {
    const StandIns standIns;
    requireRecorded(recordInto(standIns / "out", {"--python", standIns.python(), "--method", "small"}));
    const CsvRow row = recordedRows(standIns / "out").only();
    CHECK(row["method"] == "small");
    CHECK(row["release"] == "1.6.0");
    CHECK(row["threads"] == "4");
    CHECK(standIns.seen("run_with_wheel.py") == readFile(sourcePath("app/cli/record/run_with_wheel.py")));
}

TEST_CASE("Each way in which Python fails has its message", "[record]") {
    const StandIns standIns;
    const auto refusal = [&](const std::string& python) {
        return recordInto(standIns / "out", {"--python", python});
    };
    checkOneError(refusal(standIns / "none"), {"cannot be started", "--python"});
    checkOneError(refusal(standIns.script("bare", "echo 'No module named numpy' >&2; exit 3")),
                  {"No module named numpy", "pip install"});
    checkOneError(
        refusal(standIns.python("echo '0x20: Backend VulkanBackend is not registered.' >&2; exit 1")),
        {"VulkanBackend", "--runner"});
    checkOneError(refusal(standIns.python("ulimit -c 0; echo etscope-series 1; kill -SEGV $$")),
                  {"crashed on small", "Segmentation fault"});
    checkOneError(refusal(standIns.python("exit 0")), {"wrote no ETDump", "EXECUTORCH_ENABLE_EVENT_TRACER"});
}

TEST_CASE("Input files belong to the method before them", "[record]") {
    const StandIns standIns;
    const std::string python = standIns.python("exit 0");
    const std::string one = writeCountingNpy(standIns / "one.npy", {1, 32});
    const std::string many = writeCountingNpy(standIns / "many.npy", {64, 32});
    const auto run = [&](Words options) {
        options.insert(options.end(), {"--python", python});
        return recordInto(standIns / "out", options);
    };
    run({"--method", "small", "--input", one, "--method", "large", "--input", many});
    CHECK(numbersInBytes("float32", standIns.seen("input_0_0.bin")).back() == 31);
    CHECK(numbersInBytes("float32", standIns.seen("input_1_0.bin")).back() == 2047);

    checkOneError(run({"--method", "small", "--input", many}),
                  {"many.npy", "64x32 float32", "is 1x32 float32"});
    checkOneError(run({"--method", "small", "--input", one, "--input", one}), {"takes 1 tensor, not 2"});
    checkOneError(run({"--input", one}), {"after its --method"});
    checkOneError(run({"--method", "small", "--input", python}), {"not a .npy file"});
    checkOneError(run({"--method", "small", "--input", standIns / "none.npy"}), {"none.npy", "no such file"});
}

TEST_CASE("An input is laid out as the program wants it", "[record]") {
    const StandIns standIns;
    const std::string python = standIns.python("exit 0");
    const std::string image = writeCountingNpy(standIns / "image.npy", {1, 3, 32, 32});
    recordInto(standIns / "out", {"--python", python, "--input", image},
               fixture("input_channels_last/model.pte"));
    std::vector<double> values = numbersInBytes("float32", standIns.seen("input_0_0.bin"));
    values.resize(4);
    CHECK(values == std::vector<double>{0, 1024, 2048, 1});
    CHECK_THAT(standIns.seen("job.json"), holds(R"("order":[0,2,3,1])"));
}

TEST_CASE("Made-up values are in range for every type", "[record]") {
    for (const std::string dtype : {"float16", "bfloat16", "float32", "float64"}) {
        const std::vector<double> values = numbersInBytes(dtype, madeUpValues(dtype, 500, 0));
        INFO(dtype);
        REQUIRE(values.size() == 500);
        CHECK(std::ranges::all_of(values, [](double value) { return value >= -1 && value <= 1; }));
        CHECK(std::ranges::min(values) < -0.5);
        CHECK(std::ranges::max(values) > 0.5);
    }
    CHECK(numbersInBytes("int64", madeUpValues("int64", 2, 0)) == std::vector<double>{0, 0});
    CHECK(numbersInBytes("bool", madeUpValues("bool", 2, 0)) == std::vector<double>{1, 1});
    CHECK(numbersInBytes("int64", scalarValue("int", "-7")) == std::vector<double>{-7});
    CHECK(numbersInBytes("float64", scalarValue("float", "0.25")) == std::vector<double>{0.25});
}

TEST_CASE("Sizes set every dynamic dimension, or the chosen ones", "[record]") {
    const StandIns standIns;
    const std::string python = standIns.python("dump=$fixtures/recordings/sizes/etdump.etdp");
    const auto run = [&](Words options) {
        options.insert(options.end(), {"--python", python, "--repeat", "3"});
        return recordInto(standIns / "out", options, fixture("llm_dynamic_forward/model.pte"));
    };
    requireRecorded(run({"--sizes", "4,32"}));
    CHECK(recordedRows(standIns / "out").column("inputs") ==
          Words{"1x4 int64, 4 int64", "1x32 int64, 32 int64"});
    CHECK(standIns.seen("input_1_0.bin").size() == 256);
    requireRecorded(run({"--sizes", "4,32", "--vary", "0:1"}));
    CHECK(recordedRows(standIns / "out").front()["inputs"] == "1x4 int64, 48 int64");
    checkOneError(run({"--sizes", "49"}), {"up to 48, not 49"});
    checkOneError(run({"--sizes", "4", "--vary", "0:0"}), {"0:0 is not a dynamic dimension"});
}

TEST_CASE("The debug buffer grows until the tensors fit, and is cut to what they use", "[record]") {
    const StandIns standIns;
    const std::string python = standIns.python(R"sh(
if [ ! -e "$here/tried" ]; then
    cp "$2" "$here/tried"; ulimit -c 0; echo 'failed to write tensor to debug buffer' >&2; kill -ABRT $$
fi
dump=$fixtures/tensors_fp32/etdump.etdp
cat "$fixtures/tensors_fp32/debug_buffer.bin" "$fixtures/tensors_fp32/model.bpte" >"$5")sh");
    requireRecorded(recordInto(standIns / "out", {"--python", python, "--tensors", "--warm-up", "0"},
                               fixture("tensors_fp32/model.bpte")));
    const auto asked = [](const std::string& job) {
        return std::stoll(job.substr(job.find("buffer_bytes") + 14));
    };
    CHECK(asked(standIns.seen("job.json")) == 4 * asked(readFile(standIns / "tried")));
    CHECK(std::filesystem::file_size(standIns / "out/debug_buffer.bin") <=
          std::filesystem::file_size(fixture("tensors_fp32/debug_buffer.bin")));
    CHECK(recordedRows(standIns / "out", "tensors") == recordedRows(fixture("tensors_fp32"), "tensors"));
    CHECK(recordedRows(standIns / "out", "accuracy").column("test_case") == Words{"0", "0"});
}

TEST_CASE("Tensors that would corrupt the dump are refused", "[record]") {
    const StandIns standIns;
    checkOneError(recordInto(standIns / "out", {"--python", standIns.python(), "--tensors"},
                             fixture("half_silu/model.pte")),
                  {"float16", "leave out --tensors"});
}

}  // namespace
}  // namespace etscope::test
