// Symbolic links, signals and descriptors.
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

TEST_CASE("writing through a link replaces the file that it points to", "[writers]") {
    const ScratchFolder folder;
    writeFile(folder / "real", "earlier");
    std::filesystem::create_symlink("real", folder / "link");
    writeFileWhole(folder / "link", [](std::ostream& out) { out << "later"; });
    CHECK(readFile(folder / "real") == "later");
    CHECK(std::filesystem::is_symlink(folder / "link"));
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
    CHECK(folder.entryCount() == (isIgnored ? 2 : 1));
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
    CHECK(folder.entryCount() == 1);
}

}  // namespace etscope::test
