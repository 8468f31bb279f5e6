#include "tests/app/record/record_run.h"

namespace etscope::test {
namespace {

TEST_CASE("A runner records each method, and the folder opens with their names", "[record]") {
    const StandIns standIns;
    const std::filesystem::path folder = standIns / "new/bundle";
    const CliRun run = recordInto(folder, {"--runner", standIns.runner(), "--threads", "3", "--progress"});
    requireRecorded(run);
    CHECK_THAT(run.out, holds("0% Running large\n50% Running small\n100% Saving\nRecorded 4 runs"));
    CHECK_THAT(standIns.runnerArguments(), holds("--num_executions=3\n"));
    CHECK_THAT(standIns.runnerArguments(), holds("--cpu_threads=3\n"));
    CHECK(standIns.seen("model.pte") == readFile(twinsProgram()));
    CHECK(standIns.seen("input_1_0.bin").size() == 128);

    const CsvRows rows = recordedRows(folder);
    CHECK(rows.column("method") == Words{"large", "small"});
    CHECK(rows.column("inputs") == Words{"64x32 float32", "1x32 float32"});
    CHECK(rows.column("runs") == Words{"2", "2"});
    CHECK(rows.column("threads") == Words{"3", "3"});
    CHECK(rows.front()["release"].empty());
    CHECK_FALSE(rows.front()["device"].empty());
    CHECK(contentsOf(folder).at("etrecord.bin") == readFile(fixture("twin_methods/etrecord.bin")));
    CHECK(contentsOf(folder).size() == 5);
}

TEST_CASE("The number of threads that a runner logs is kept, and is otherwise unknown", "[record]") {
    const StandIns standIns;
    requireRecorded(recordInto(standIns / "out", {"--runner", standIns.runner()}));
    CHECK(recordedRows(standIns / "out").front()["threads"].empty());
    const std::string logging = standIns.runner(
        "echo 'I 00:00:00.1 executorch:executor_runner.cpp:9] Resetting threadpool with num threads = 6' "
        ">&2");
    requireRecorded(recordInto(standIns / "out", {"--runner", logging}));
    CHECK(recordedRows(standIns / "out").front()["threads"] == "6");
}

TEST_CASE("An old runner gets only the flags that it lists", "[record]") {
    const StandIns standIns;
    const std::string old = standIns.runner("", "model_path num_executions etdump_path");
    requireRecorded(recordInto(standIns / "out", {"--runner", old, "--method", "large"}));
    CHECK(standIns.runnerArguments() ==
          "--model_path=model.pte\n--etdump_path=etdump.etdp\n--num_executions=3\n");
    checkOneError(recordInto(standIns / "out", {"--runner", old}),
                  {"--method_name", "1.3", "--method large"});
    checkOneError(recordInto(standIns / "out", {"--runner", old}, fixture("external_weights/model.pte")),
                  {"--data_path", "1.1"});
}

TEST_CASE("A runner that cannot record is refused before it runs", "[record]") {
    const StandIns standIns;
    const auto refusal = [&](const std::string& runner) {
        return recordInto(standIns / "out", {"--runner", runner});
    };
    checkOneError(refusal(standIns.runner("", "model_path num_executions")),
                  {"without the event tracer", "EXECUTORCH_ENABLE_EVENT_TRACER"});
    checkOneError(refusal(standIns.script("other", "echo hello")), {"is not an executor_runner"});
    checkOneError(refusal(standIns / "missing"), {"cannot be started on this computer", "No such file"});
    CHECK_FALSE(std::filesystem::exists(standIns / "arguments"));
    CHECK_FALSE(std::filesystem::exists(standIns / "out"));
}

TEST_CASE("Each way in which a runner fails has its message, and harms no earlier recording", "[record]") {
    const StandIns standIns;
    requireRecorded(recordInto(standIns / "out", {"--runner", standIns.runner()}));
    const auto before = contentsOf(standIns / "out");
    // The first method succeeds, so there is something to throw away.
    const auto check = [&](const std::string& action, const Words& parts) {
        const std::string runner =
            standIns.runner("ulimit -c 0; if [ $method = small ]; then " + action + "; fi");
        checkOneError(recordInto(standIns / "out", {"--runner", runner}), parts);
        CHECK(contentsOf(standIns / "out") == before);
    };
    const auto aborting = [](const std::string& line) {
        return "echo 'E 00:00:00.1 executorch:method.cpp:85] " + line + "' >&2; kill -ABRT $$";
    };
    check(aborting("Backend QnnBackend is not registered."),
          {"the backend QnnBackend, which small needs", "build it"});
    check(aborting("Missing operator: [4] llama::sdpa.out"), {"no kernel for llama::sdpa.out"});
    check(aborting("external_data_map is null"), {"--weights"});
    check(aborting("Loading of method small failed with status 0x21"), {"method_allocator_pool"});
    check(aborting("Check failed (index < height)"), {"Check failed (index < height)", "--input"});
    check("kill -SEGV $$", {"crashed on small", "Segmentation fault", "EXECUTORCH_ENABLE_LOGGING"});
    check("kill -KILL $$", {"memory"});
    check("exit 0", {"wrote no ETDump"});
    check("dump=$fixtures/dumps/float16_logged.corrupt", {"cannot be read"});
    check("dump=$fixtures/twin_methods/etdump.etdp", {"asked for 3 runs", "holds 15"});
}

TEST_CASE("A runner gets the weights that lie beside the program, and the .pte within a .bpte", "[record]") {
    const StandIns standIns;
    const std::string external = standIns.runner("dump=$fixtures/external_weights/etdump.etdp");
    requireRecorded(recordInto(standIns / "out", {"--runner", external, "--repeat", "9"},
                               fixture("external_weights/model.pte")));
    CHECK(standIns.seen("weights.ptd") == readFile(fixture("external_weights/weights.ptd")));
    CHECK(contentsOf(standIns / "out").contains("weights.ptd"));

    const std::string bundled = standIns.runner("dump=$fixtures/tensors_fp32/etdump.etdp");
    requireRecorded(recordInto(standIns / "out", {"--runner", bundled, "--repeat", "1"},
                               fixture("tensors_fp32/model.bpte")));
    CHECK(standIns.seen("model.pte").substr(4, 4) == "ET12");
    CHECK(standIns.seen("input_0_0.bin").size() == 512);
    CHECK(readFile(fixture("tensors_fp32/model.bpte")).find(standIns.seen("input_0_0.bin")) !=
          std::string::npos);
    CHECK(recordedRows(standIns / "out").only()["input_values"] == "test-case");
    CHECK_FALSE(contentsOf(standIns / "out").contains("weights.ptd"));
}

TEST_CASE("A program does not get the weights of an export whose name starts like its own", "[record]") {
    const StandIns standIns;
    const ScratchFolder exports;
    for (const char* name : {"model.int8.ptd", "model.ptd"}) {
        std::filesystem::copy_file(fixture("external_weights/weights.ptd"), exports / name);
    }
    std::filesystem::copy_file(fixture("external_weights/model.pte"), exports / "model.pte");
    const std::string runner = standIns.runner("dump=$fixtures/external_weights/etdump.etdp");
    requireRecorded(recordInto(standIns / "out", {"--runner", runner, "--repeat", "9"},
                               (exports / "model.pte").string()));
    CHECK(contentsOf(standIns / "out").contains("model.ptd"));
    CHECK_FALSE(contentsOf(standIns / "out").contains("model.int8.ptd"));
}

TEST_CASE("Options that cannot work together are refused", "[record]") {
    const StandIns standIns;
    const std::string runner = standIns.runner();
    const auto refusal = [&](const Words& options) { return recordInto(standIns / "out", options); };
    checkOneError(refusal({"--runner", runner, "--python", "python3"}), {"either --python or --runner"});
    checkOneError(refusal({"--adb", "phone"}), {"need --runner"});
    checkOneError(refusal({"--runner", runner, "--tensors"}), {"cannot log tensors"});
    checkOneError(refusal({"--runner", runner, "--repeat", "0"}), {"--repeat", "between 1"});
    checkOneError(refusal({"--runner", runner, "--method", "medium"}), {"no method medium", "large, small"});
    checkOneError(refusal({"--runner", runner, "--sizes", "1"}), {"dynamic input size"});
    checkOneError(recordInto(standIns / "out", {"--runner", runner, "--sizes", "4"},
                             fixture("llm_dynamic_forward/model.pte")),
                  {"only at its largest shape, 1x≤48"});
    checkOneError(recordInto(standIns / "out", {"--runner", runner}, fixture("twin_methods/etdump.etdp")),
                  {"only a program can be run"});
    CHECK_FALSE(std::filesystem::exists(standIns / "arguments"));
}

}  // namespace
}  // namespace etscope::test
