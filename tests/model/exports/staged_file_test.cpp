#include "model/exports/files/staged_file.h"

#include <csignal>
#include <iostream>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/exports/exports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"
#include "tests/support/reports.h"

namespace etscope::test {
namespace {

std::ptrdiff_t entriesIn(const ScratchFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

}  // namespace

TEST_CASE("a write that fails leaves the earlier file whole", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "out.csv", "earlier");
    const auto failHalfway = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
    CHECK_THROWS_WITH(writeFileWhole(folder / "out.csv", failHalfway), holds("out.csv: cannot be written"));
    CHECK(readFile(folder / "out.csv") == "earlier");
    CHECK(entriesIn(folder) == 1);
}

TEST_CASE("writing through a link replaces the file that it points to", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "real", "earlier");
    std::filesystem::create_symlink("real", folder / "link");
    writeFileWhole(folder / "link", [](std::ostream& out) { out << "later"; });
    CHECK(readFile(folder / "real") == "later");
    CHECK(std::filesystem::is_symlink(folder / "link"));
}

TEST_CASE("a cancelled export replaces no file", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "methods.csv", "earlier");
    const Progress cancelHalfway([](std::string_view, double fraction) {
        if (fraction > 0.5) {
            throw Cancelled();
        }
    });
    CHECK_THROWS_AS(exportCsv(*openFixtures({"control_flow"}), {}, folder.path(), cancelHalfway), Cancelled);
    CHECK(readFile(folder / "methods.csv") == "earlier");
    CHECK(entriesIn(folder) == 1);
}

/// The wait status of a child process that does `work`.
int statusOfChild(const std::function<void()>& work) {
    std::cout.flush();
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (const std::exception& /*error*/) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

TEST_CASE("a signal during an export leaves no file and no folder behind", "[writers]") {
    const int signal = GENERATE(SIGTERM, SIGHUP, SIGINT, SIGPIPE);
    const bool isIgnored = GENERATE(false, true);
    const ScratchFolder folder;
    writeFile(folder / "page.html", "earlier");
    const auto profile = openFixtures({"control_flow"});
    const int status = statusOfChild([&] {
        std::signal(signal, isIgnored ? SIG_IGN : SIG_DFL);
        removeUnfinishedPathsOnSignals();
        const Progress signalHalfway([&](std::string_view /*stage*/, double fraction) {
            if (fraction > 0.5) {
                std::raise(signal);
            }
        });
        exportFiles(*profile, {}, {.csvFolder = folder / "new/tables", .htmlFile = folder / "page.html"},
                    signalHalfway);
    });
    CHECK((WIFSIGNALED(status) ? WTERMSIG(status) : status) == (isIgnored ? 0 : signal));
    CHECK((readFile(folder / "page.html") == "earlier") != isIgnored);
    CHECK(entriesIn(folder) == (isIgnored ? 2 : 1));
}

TEST_CASE("a file that the shell opened is added to", "[writers]") {
    const auto [name, descriptor] = GENERATE(
        table<std::string, int>({{"-", 1}, {"/dev/stdout", 1}, {"/dev/stderr", 2}, {"/dev/fd/99", 99}}));
    const ScratchFolder folder;
    writeFile(folder / "log", "before\n");
    CHECK(statusOfChild([&, &name = name, descriptor = descriptor] {
              dup2(open((folder / "log").c_str(), O_WRONLY | O_APPEND), descriptor);
              std::filesystem::current_path(folder.path());
              writeFileWhole(name, [](std::ostream& out) { out << "after\n"; });
          }) == 0);
    CHECK(readFile(folder / "log") == "before\nafter\n");
    CHECK(entriesIn(folder) == 1);
}

}  // namespace etscope::test
