// Generates large bundles, runs the programs on them several times and prints the medians.
#include <iostream>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>

#include "model/store/profile.h"
#include "parsers/loader.h"
#include "tests/bench/cli/inputs.h"
#include "tests/bench/cli/process.h"
#include "tests/support/files.h"

namespace etscope::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUsage = R"(usage: ./dev bench [OPTION...]

  --repeat N      rounds of each case (default 7)
  --source DIR    the bundle whose runs the long traces repeat (default: tests/fixtures/toy)
  --bundle DIR    measure this bundle too; repeatable
  --python PATH   a Python with the executorch package: run its Inspector once on each bundle too
  --keep DIR      keep the generated inputs, about 5 GB, here and use them again

A bundle is a folder with model.pte, etrecord.bin and etdump.etdp.
)";

// The Inspector raises on a record with several methods, so it gets the dump alone.
constexpr const char* kInspectorScript =
    "import sys; from executorch.devtools import Inspector; "
    "Inspector(etdump_path=sys.argv[1]).to_dataframe()";

class Benchmark {
public:
    explicit Benchmark(const std::vector<std::string>& arguments)
        : programs_(fs::path(arguments.at(0)).parent_path()) {
        for (std::size_t i = 1; i < arguments.size(); i += 2) {
            if (i + 1 == arguments.size() || !setOption(arguments[i], arguments[i + 1])) {
                throw std::runtime_error(kUsage);
            }
        }
    }

    void run() const {
        const fs::path million =
            generated("million", [&](auto& to) { writeLongTrace(source_, 1'000'000, to); });
        const fs::path tenMillion =
            generated("ten-million", [&](auto& to) { writeLongTrace(source_, 10'000'000, to); });
        const fs::path graph = generated("large-graph", writeLargeGraph);
        const fs::path heavy = generated("heavy-weights", [&](auto& to) { writeHeavyWeights(source_, to); });

        for (const fs::path& bundle : bundles_) {
            againstPeers(bundle.filename(), bundle);
        }
        againstPeers("a million events", million);
        twoSizes("a million events", million, "ten million events", tenMillion, repeats_);
        // These take milliseconds, so they need more rounds to settle.
        twoSizes("the source bundle", source_, "with 4 GB and 2 GB of weights", heavy, repeats_ * 5);
        runApart([&] { requireAllMatched(graph); });
        print("50,000 nodes, 10,000 in XNNPACK", medians({report(graph)}, repeats_)[0]);
        growth();
        window(million, tenMillion, graph);
    }

private:
    bool setOption(const std::string& name, const std::string& value) {
        if (name == "--repeat") {
            repeats_ = std::max(1, std::stoi(value));
        } else if (name == "--source") {
            source_ = value;
        } else if (name == "--bundle") {
            bundles_.push_back(fs::canonical(value));
        } else if (name == "--python") {
            python_ = value;
        } else if (name == "--keep") {
            inputs_ = value;
        } else {
            return false;
        }
        return true;
    }

    fs::path generated(const std::string& name, const std::function<void(const fs::path&)>& write) const {
        fs::path folder = inputs_ / name;
        if (!fs::exists(folder)) {
            const fs::path unfinished = inputs_ / "unfinished";
            fs::remove_all(unfinished);
            fs::create_directories(unfinished);
            runApart([&] { write(unfinished); });
            fs::rename(unfinished, folder);
        }
        return folder;
    }

    /// A file that is dismissed as another export's would make the case look fast.
    static void requireAllMatched(const fs::path& bundle) {
        const auto profile = loadProfile({{bundle}}, Progress());
        if (!profile->catalog().has(FileKind::Program) || !profile->catalog().has(FileKind::Record)) {
            throw std::runtime_error(bundle.string() + ": its files do not match");
        }
    }

    CommandLine report(const fs::path& bundle) const {
        return {programs_ / "etscope-cli", "report", "operators", bundle, "--format", "csv"};
    }

    static void print(std::string_view name, const Usage& usage, std::string_view remark = {}) {
        fmt::print("{:<44}{:>10.1f} ms{:>8.0f} MB  {}\n", name, usage.time.count(), usage.megabytes, remark);
    }

    void againstPeers(const std::string& name, const fs::path& bundle) const {
        const std::vector<Usage> usages = medians({report(bundle), {"md5sum", bundle / kDumpName}}, repeats_);
        const auto printPeer = [&](std::string_view peer, const Usage& usage) {
            print(peer, usage, fmt::format("{:.2f} times etscope's time", usage.time / usages[0].time));
        };
        print(name, usages[0]);
        printPeer("  md5sum of the dump", usages[1]);
        if (python_) {
            printPeer("  Python Inspector, dump alone",
                      runOnce({*python_, "-c", kInspectorScript, bundle / kDumpName}, Output::Dropped));
        }
    }

    void twoSizes(std::string_view smallName, const fs::path& small, std::string_view largeName,
                  const fs::path& large, int repeats) const {
        runApart([&] { requireAllMatched(large); });
        printGrowth(smallName, largeName, medians({report(small), report(large)}, repeats));
    }

    void growth() const {
        const auto operators = [this](const fs::path& bundle) { return report(bundle); };
        tenfold("runs with an event name each", 1000, writeRenamedEvents, operators);
        tenfold("dumps", 300, writeManyDumps, operators);
        tenfold(
            "MB of padded dump", 300,
            [this](std::size_t megabytes, const fs::path& to) {
                writePaddedDump(source_, megabytes << 20U, to);
            },
            operators);
        tenfold("methods in the inspector", 200, writeManyMethods, [this](const fs::path& bundle) {
            return CommandLine{programs_ / "etscope-cli", "inspector",      "--etdump_path",
                               bundle / kDumpName,        "--program_path", bundle / kProgramName};
        });
    }

    /// Measures a job at its usual size, and at ten times that.
    void tenfold(std::string_view things, std::size_t usual,
                 const std::function<void(std::size_t, const fs::path&)>& write,
                 const std::function<CommandLine(const fs::path&)>& command) const {
        std::vector<std::string> names;
        std::vector<CommandLine> commands;
        for (const std::size_t count : {usual, 10 * usual}) {
            names.push_back(fmt::format("{} {}", count, things));
            commands.push_back(command(generated(names.back(), [&](auto& to) { write(count, to); })));
        }
        printGrowth(names[0], names[1], medians(commands, repeats_));
    }

    static void printGrowth(std::string_view smallName, std::string_view largeName,
                            const std::vector<Usage>& usages) {
        print(smallName, usages[0]);
        print(fmt::format("  {}", largeName), usages[1],
              fmt::format("{:.2f} times the time, {:.2f} times the memory", usages[1].time / usages[0].time,
                          usages[1].megabytes / usages[0].megabytes));
    }

    void window(const fs::path& million, const fs::path& tenMillion, const fs::path& graph) const {
        const fs::path program = programs_ / "etscope-window-bench";
        if (!fs::exists(program)) {
            return;
        }
        const std::vector<Usage> usages =
            medians({{program, "start"}, {program, "start", million}, report(million)}, repeats_);
        print("an empty window", usages[0]);
        print("  first Overview of a million events", usages[1],
              fmt::format("longer by {:.2f} times the CLI's time",
                          (usages[1].time - usages[0].time) / usages[2].time));
        fmt::print("the window on ten million events, median and worst\n");
        runOnce({program, "use", tenMillion}, Output::Shown);
        fmt::print("the window on 50,000 nodes, median and worst\n");
        print("  all of that", runOnce({program, "use", graph}, Output::Shown));
        print("the first Overview of 50,000 nodes", medians({{program, "start", graph}}, repeats_)[0]);
        for (const fs::path& bundle : bundles_) {
            print("the first Overview of " + bundle.filename().string(),
                  medians({{program, "start", bundle}}, repeats_)[0]);
        }
        std::vector<fs::path> drawn = bundles_;
        drawn.insert(drawn.end(), {source_, graph});
        for (const fs::path& bundle : drawn) {
            fmt::print("the Graph page of {}, median and worst\n", bundle.filename().string());
            runOnce({program, "graph", bundle}, Output::Shown);
        }
    }

    test::ScratchFolder scratch_;
    fs::path programs_;
    fs::path inputs_ = scratch_.path();
    fs::path source_ = test::sampleFolder();
    std::vector<fs::path> bundles_;
    std::optional<std::string> python_;
    int repeats_ = 7;
};

}  // namespace
}  // namespace etscope::bench

int main(int argc, char** argv) {
    try {
        etscope::bench::Benchmark({argv, argv + argc}).run();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
