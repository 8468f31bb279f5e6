#include <csignal>
#include <future>
#include <thread>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include "app/cli/record/target.h"
#include "tests/app/record/record_run.h"

namespace etscope::test {
namespace {

int freeLoopbackPort() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t length = sizeof address;
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(probe, reinterpret_cast<sockaddr*>(&address), length) == 0);
    REQUIRE(getsockname(probe, reinterpret_cast<sockaddr*>(&address), &length) == 0);
    close(probe);
    return ntohs(address.sin_port);
}

/// The system's sshd on loopback, as the host `board`. It and its clients use only keys and settings of its
/// own. Each login prints a greeting, as many do, and notes the process that serves it.
class LoopbackSshd {
public:
    LoopbackSshd() {
        const std::string folder = files_.path();
        for (const char* key : {"/host", "/user"}) {
            ProcessRequest request;
            request.command = {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder + key};
            REQUIRE(runProcess(request, Progress()).succeeded());
        }
        const int port = freeLoopbackPort();
        writeFile(files_ / "known_hosts", "board " + readFile(files_ / "host.pub"));
        writeFile(files_ / "server", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host
AuthorizedKeysFile {0}/user.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
PermitUserRC no
SetEnv HOME={0}
ForceCommand echo $PPID >{0}/session; echo Welcome; eval "$SSH_ORIGINAL_COMMAND"
)",
                                                 folder, port));
        writeFile(files_ / "client", fmt::format(R"(HostName 127.0.0.1
Port {1}
HostKeyAlias board
IdentityFile {0}/user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {0}/known_hosts
GlobalKnownHostsFile none
KexAlgorithms curve25519-sha256
)",
                                                 folder, port));
        if (geteuid() == 0) {
            // Under root it needs this empty folder, which otherwise its service makes.
            std::filesystem::create_directories("/run/sshd");
        }
        serve();
    }
    ~LoopbackSshd() { stop(); }
    LoopbackSshd(const LoopbackSshd&) = delete;
    LoopbackSshd& operator=(const LoopbackSshd&) = delete;

    void stop() {
        stopping_.cancel();
        server_.wait();
    }
    Words options() const { return {"--ssh", "board", "--ssh-config", files_ / "client"}; }
    std::string hangUpCommand() const {
        return fmt::format("kill -9 $(cat {}/session)", files_.path().string());
    }

private:
    void serve() {
        ProcessRequest request;
        request.command = {"sh", "-c", R"(exec /usr/sbin/sshd -D -e -f "$0" 2>&1)", files_ / "server"};
        request.onLine = [this](std::string_view line) {
            listens_ = listens_ || line.starts_with("Server listening");
        };
        server_ = std::async(std::launch::async, [this, request] { return runProcess(request, stopping_); });
        while (!listens_) {
            if (server_.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready) {
                FAIL("sshd did not start; install openssh-server: " << server_.get().out);
            }
        }
    }

    ScratchFolder files_;
    Progress stopping_;
    std::atomic<bool> listens_ = false;
    std::future<ProcessResult> server_;
};

/// Puts the stand-in before any real adb.
class StandInAdb {
public:
    explicit StandInAdb(const StandIns& standIns) : before_(std::getenv("PATH")) {
        standIns.adb();
        setenv("PATH", (standIns.folder().string() + ':' + before_).c_str(), 1);
    }
    ~StandInAdb() { setenv("PATH", before_.c_str(), 1); }
    StandInAdb(const StandInAdb&) = delete;
    StandInAdb& operator=(const StandInAdb&) = delete;

    static Words options() { return {"--adb", "phone"}; }

private:
    std::string before_;
};

Words remoteOptions(Words options, const StandIns& standIns, const std::string& runner) {
    std::filesystem::create_directories(standIns / "device");
    options.insert(options.end(), {"--runner", runner, "--remote-dir", standIns / "device"});
    return options;
}

void checkRecordsRemotely(const Words& link, const StandIns& standIns, const std::string& description) {
    Words options = remoteOptions(link, standIns, standIns.runner());
    requireRecorded(recordInto(standIns / "out", options));
    CHECK(standIns.seen("model.pte") == readFile(twinsProgram()));
    CHECK(readFile(standIns / "out/etdump_2.etdp") == readFile(fixture("recordings/small.etdp")));
    CHECK(recordedRows(standIns / "out").column("runner") == Words{description, description});

    options.insert(options.end(), {"--send-runner", "--method", "small"});
    requireRecorded(recordInto(standIns / "out", options));
    CHECK(standIns.seen("executor_runner") == readFile(standIns / "executor_runner"));

    const auto failure = [&](const std::string& runner) {
        return recordInto(standIns / "out", remoteOptions(link, standIns, runner));
    };
    checkOneError(failure(standIns.runner("ulimit -c 0; kill -SEGV $$")),
                  {"crashed on large", "Segmentation"});
    // ssh ends with this status when it is the one that failed.
    checkOneError(failure(standIns.runner("exit 255")), {"failed on large"});
    checkOneError(failure(standIns / "missing"), {"cannot be started", "--send-runner"});
    CHECK(std::filesystem::is_empty(standIns / "device"));
}

/// Sends the real program a signal once the runner has started, which would never end by itself.
void checkCancelling(const Words& link, const StandIns& standIns) {
    requireRecorded(recordInto(standIns / "out", {"--runner", standIns.runner()}));
    const auto before = contentsOf(standIns / "out");
    const std::string runner = standIns.runner(R"(echo $$ >"$here/started"; exec sleep 600)");
    ProcessRequest request;
    request.command =
        recordWords(twinsProgram(), standIns / "out",
                    link.empty() ? Words{"--runner", runner} : remoteOptions(link, standIns, runner));
    const std::string driver = standIns.script("driver", R"sh("$@" &
until [ -s "$here/started" ]; do kill -0 $! || exit; sleep 0.05; done
kill -TERM $!; wait $!)sh");
    request.command.insert(request.command.begin(), {driver, ETSCOPE_CLI});
    const ProcessResult result = runProcess(request, Progress());
    CHECK(result.status == 128 + SIGTERM);
    CHECK_THAT(result.err, holds("cancelled; nothing was changed"));
    CHECK(contentsOf(standIns / "out") == before);

    const int runnersId = std::stoi(readFile(standIns / "started"));
    for (int waits = 0; waits < 1000 && kill(runnersId, 0) == 0; ++waits) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    CHECK(kill(runnersId, 0) != 0);
    CHECK((link.empty() || std::filesystem::is_empty(standIns / "device")));
}

TEST_CASE("A recording is made over ssh", "[record][ssh]") {
    const LoopbackSshd sshd;
    checkRecordsRemotely(sshd.options(), StandIns(), "executor_runner over ssh");
}

TEST_CASE("A recording is made over adb", "[record]") {
    const StandIns standIns;
    const StandInAdb adb(standIns);
    checkRecordsRemotely(StandInAdb::options(), standIns, "executor_runner over adb");
}

TEST_CASE("A lost ssh connection is told from one that never was", "[record][ssh]") {
    LoopbackSshd sshd;
    const StandIns standIns;
    const Words options = remoteOptions(sshd.options(), standIns, standIns.runner(sshd.hangUpCommand()));
    checkOneError(recordInto(standIns / "out", options),
                  {"the connection to board was lost", "record again"});
    sshd.stop();
    checkOneError(recordInto(standIns / "out", options), {"board cannot be reached", "refused"});
    CHECK_FALSE(std::filesystem::exists(standIns / "out"));
}

TEST_CASE("An unplugged phone is told from one that never was there", "[record]") {
    const StandIns standIns;
    const StandInAdb adb(standIns);
    const Words options =
        remoteOptions(StandInAdb::options(), standIns, standIns.runner(R"(touch "$here/unplugged")"));
    checkOneError(recordInto(standIns / "out", options), {"the connection to phone was lost"});
    checkOneError(recordInto(standIns / "out", options), {"phone cannot be reached", "adb devices"});
}

TEST_CASE("Cancelling ends the runner, and changes nothing", "[record]") {
    checkCancelling({}, StandIns());
}

TEST_CASE("Cancelling ends the runner behind ssh too", "[record][ssh]") {
    const LoopbackSshd sshd;
    checkCancelling(sshd.options(), StandIns());
}

TEST_CASE("Any text stays one word of a shell", "[record]") {
    const std::string text = "a b'c\"d $HOME `id` \\ !x *\n;";
    ProcessRequest request;
    request.command = {"sh", "-c", "printf '[%s]' " + shellWord(text)};
    CHECK(runProcess(request, Progress()).out == '[' + text + ']');
}

}  // namespace
}  // namespace etscope::test
