// A target behind the system's ssh or adb. Both hand one line to a shell there.
#include <fmt/format.h>

#include "app/cli/record/failure_causes.h"
#include "app/cli/record/recording_folder.h"
#include "app/cli/record/target.h"
#include "app/cli/record/whole_files.h"

namespace etscope {
namespace {

/// A script's output stands between these. They part it from what a login prints, and the script's status
/// from that of ssh or adb.
constexpr std::string_view kScriptBegins = "etscope-begins";
constexpr std::string_view kScriptEnds = "etscope-ends ";

class RemoteTarget : public Target {
public:
    RemoteTarget(const RunnerOptions& options, const Progress& progress)
        : isAdb_(options.adbSerial.has_value()),
          name_(options.adbSerial.value_or(options.sshHost.value_or(""))),
          folder_(options.remoteFolder.value_or(isAdb_ ? "/data/local/tmp" : "/tmp") + '/' +
                  uniqueFolderName()),
          progress_(progress) {
        folder_ = folder_.starts_with('/') ? folder_ : "./" + folder_;
        if (isAdb_) {
            shell_ = {"adb", "-s", name_, "shell"};
            return;
        }
        // Nobody could answer a prompt, and a silent connection would be waited on for ever.
        shell_ = {"ssh", "-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=10"};
        if (options.sshConfig) {
            shell_.insert(shell_.end(), {"-F", options.sshConfig->string()});
        }
        shell_.insert(shell_.end(), {"--", name_});
    }

    /// Ending ssh or adb does not end what they started, so that is done here.
    ~RemoteTarget() override {
        try {
            if (wasReached_) {
                ProcessRequest request = requestFor(
                    fmt::format(R"sh(if [ -f {0}/pid ]; then kill -9 "$(cat {0}/pid)"; fi; rm -rf {0})sh",
                                shellWord(folder_)));
                request.limit = std::chrono::seconds(10);
                runProcess(request, Progress());
            }
        } catch (const std::exception&) {
            // What stays behind is in a temporary folder, and the user must hear of the first failure.
        }
    }
    RemoteTarget(const RemoteTarget&) = delete;
    RemoteTarget& operator=(const RemoteTarget&) = delete;

    void makeFolder() { requireWritten(runScript("mkdir -m 700 " + shellWord(folder_))); }

    std::string name() const override { return name_; }

    std::string send(const std::filesystem::path& file, const std::string& name) override {
        std::string path = folder_ + '/' + name;
        if (isAdb_) {
            copyWithAdb("push", std::filesystem::absolute(file).string(), path);
        } else {
            requireWritten(runScript("cat >" + shellWord(path), file));
        }
        return path;
    }

    void fetch(const std::string& name, const std::filesystem::path& file) override {
        const std::string path = folder_ + '/' + name;
        const ProcessResult found = runScript((isAdb_ ? "test -f " : "cat ") + shellWord(path));
        if (found.succeeded()) {
            isAdb_ ? copyWithAdb("pull", path, file.string()) : writeFileContent(file, found.out);
        }
    }

    ProcessResult run(std::vector<std::string> command) override {
        constexpr int kFirstSignalStatus = 129;
        constexpr int kLastSignalStatus = 159;
        const std::string& program = command.front();
        std::string words =
            program.starts_with('/') || program.find('/') == program.npos ? "" : R"("$home"/)";
        for (const std::string& word : command) {
            words += shellWord(word) + ' ';
        }
        ProcessResult result = runScript(fmt::format(
            R"(home=$PWD; cd {} || exit; sh -c 'echo $$ >pid; exec "$0" "$@"' {}; status=$?; rm pid; exit $status)",
            shellWord(folder_), words));
        if (result.status == 126 || result.status == 127) {
            result.startFailure = lastLineOf(result.err);
        } else if (result.status >= kFirstSignalStatus && result.status <= kLastSignalStatus) {
            result.signal = std::exchange(result.status, 0) - kFirstSignalStatus + 1;
        }
        return result;
    }

private:
    ProcessRequest requestFor(const std::string& script) const {
        ProcessRequest request;
        request.command = shell_;
        // The login shell may be of any family.
        request.command.push_back("sh -c " + shellWord(fmt::format("echo {}; ({}); echo {}$?", kScriptBegins,
                                                                   script, kScriptEnds)));
        return request;
    }

    ProcessResult runScript(const std::string& script, const std::filesystem::path& input = {}) {
        ProcessRequest request = requestFor(script);
        request.input = input;
        ProcessResult result = runProcess(request, progress_);
        // On Windows, adb may end the line with CR LF.
        const std::size_t begin = result.out.find('\n', result.out.find(kScriptBegins));
        const std::size_t end = result.out.rfind(kScriptEnds);
        wasReached_ = wasReached_ || begin != result.out.npos;
        if (end == result.out.npos || begin > end) {
            throw connectionFailure(result);
        }
        result.status = std::atoi(result.out.c_str() + end + kScriptEnds.size());
        result.out.resize(end);
        result.out.erase(0, begin + 1);
        return result;
    }

    void copyWithAdb(const std::string& direction, const std::string& from, const std::string& to) {
        ProcessRequest request;
        request.command = {"adb", "-s", name_, direction, from, to};
        if (const ProcessResult result = runProcess(request, progress_); !result.succeeded()) {
            // This throws if it is the connection that failed.
            runScript("true");
            throw Error(
                fmt::format("adb cannot copy {} ({}); free some disk space here and on the device, or choose "
                            "another --remote-dir",
                            from, lastLineOf(result.out + result.err)));
        }
    }

    void requireWritten(const ProcessResult& result) const {
        if (!result.succeeded()) {
            throw Error(
                fmt::format("files cannot be written on {} ({}); free some disk space there, or choose "
                            "another --remote-dir",
                            name_, lastLineOf(result.err)));
        }
    }

    Error connectionFailure(const ProcessResult& result) const {
        if (!result.startFailure.empty()) {
            return Error(fmt::format("{} cannot be started ({}); install {}, and put it on PATH",
                                     shell_.front(), result.startFailure,
                                     isAdb_ ? "Android's platform tools" : "OpenSSH's client"));
        }
        std::string cause = lastLineOf(result.err);
        cause = cause.empty() ? "" : " (" + cause + ")";
        if (wasReached_) {
            return Error(
                fmt::format("the connection to {} was lost{}; check that it is on and connected, and "
                            "record again",
                            name_, cause));
        }
        return Error(fmt::format(
            "{} cannot be reached{}; check that {}", name_, cause,
            isAdb_ ? "adb devices lists it as a device"
                   : "ssh logs in to it without asking for a password or to confirm the host key"));
    }

    bool isAdb_;
    std::string name_;
    std::string folder_;
    /// The command that takes a line for the target's shell.
    std::vector<std::string> shell_;
    const Progress& progress_;
    bool wasReached_ = false;
};

}  // namespace

std::string shellWord(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) {
        // Within quotes, fish still reads a backslash and csh an exclamation mark.
        const bool isSpecial = letter == '\'' || letter == '\\' || letter == '!';
        word += isSpecial ? std::string{'\'', '\\', letter, '\''} : std::string(1, letter);
    }
    return word + '\'';
}

std::unique_ptr<Target> remoteTarget(const RunnerOptions& options, const Progress& progress) {
    auto target = std::make_unique<RemoteTarget>(options, progress);
    progress.report("Connecting", 0);
    target->makeFolder();
    return target;
}

}  // namespace etscope
