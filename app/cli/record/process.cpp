#include "app/cli/record/process.h"

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace etscope {
namespace {

std::atomic<Progress*> cancelledBySignal = nullptr;
std::atomic<int> deferredSignal = 0;

void deferSignal(int signal) {
    deferredSignal = signal;
    cancelledBySignal.load()->cancel();
}

class Pipe {
public:
    Pipe() {
        if (pipe(ends_.data()) != 0) {
            throw std::system_error(errno, std::generic_category(), "no pipe can be made");
        }
        fcntl(ends_[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends_[1], F_SETFD, FD_CLOEXEC);
        fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    ~Pipe() {
        close(ends_[0]);
        close(ends_[1]);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int readingEnd() const { return ends_[0]; }
    int writingEnd() const { return ends_[1]; }
    /// Appends some of what has arrived. False when nothing has.
    bool readInto(std::string& text) const {
        std::array<char, 1 << 16> piece;
        const ssize_t count = read(ends_[0], piece.data(), piece.size());
        text.append(piece.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
        return count > 0;
    }

private:
    std::array<int, 2> ends_{};
};

/// Kills the process if it is still running.
class ChildProcess {
public:
    /// If the program cannot be started, the child writes errno to `failure`.
    ChildProcess(const ProcessRequest& request, const Pipe& out, const Pipe& err, const Pipe& failure) {
        std::vector<char*> words(request.command.size() + 1);
        for (std::size_t i = 0; i < request.command.size(); ++i) {
            words[i] = const_cast<char*>(request.command[i].c_str());
        }
        // posix_spawn can change the folder only from glibc 2.29 on.
        id_ = fork();
        if (id_ < 0) {
            throw std::system_error(errno, std::generic_category(), "no process can be started");
        }
        if (id_ == 0) {
            const int input = open(request.input.empty() ? "/dev/null" : request.input.c_str(), O_RDONLY);
            if (dup2(input, STDIN_FILENO) >= 0 && dup2(out.writingEnd(), STDOUT_FILENO) >= 0 &&
                dup2(err.writingEnd(), STDERR_FILENO) >= 0 &&
                (request.folder.empty() || chdir(request.folder.c_str()) == 0)) {
                execvp(words[0], words.data());
            }
            const auto cause = static_cast<char>(errno);
            _exit(write(failure.writingEnd(), &cause, 1) == 1 ? 127 : 126);
        }
    }
    ~ChildProcess() {
        if (running_) {
            stop();
            while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    void stop() const { kill(id_, SIGKILL); }
    bool hasEnded(ProcessResult& result) {
        int status = 0;
        running_ = waitpid(id_, &status, WNOHANG) == 0;
        result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        return !running_;
    }

private:
    pid_t id_ = 0;
    bool running_ = true;
};

}  // namespace

ProcessResult runProcess(const ProcessRequest& request, const Progress& progress) {
    constexpr int kPollMilliseconds = 25;
    progress.stopIfCancelled();
    const Pipe out;
    const Pipe err;
    const Pipe failure;
    ChildProcess child(request, out, err, failure);
    const auto start = std::chrono::steady_clock::now();
    ProcessResult result;
    std::size_t lineStart = 0;
    // The end of the output is no sign, since ssh and adb leave servers behind that keep it open.
    for (bool ended = false, more = true; !ended || more;) {
        std::array<pollfd, 2> watched{{{out.readingEnd(), POLLIN, 0}, {err.readingEnd(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), ended ? 0 : kPollMilliseconds);
        ended = ended || child.hasEnded(result);
        more = out.readInto(result.out);
        more = err.readInto(result.err) || more;
        for (std::size_t end = 0;
             request.onLine && (end = result.out.find('\n', lineStart)) != result.out.npos;
             lineStart = end + 1) {
            request.onLine(std::string_view(result.out).substr(lineStart, end - lineStart));
        }
        progress.stopIfCancelled();
        if (!ended && request.limit && std::chrono::steady_clock::now() - start > *request.limit) {
            child.stop();
        }
    }
    if (std::string cause; failure.readInto(cause)) {
        result.startFailure = std::generic_category().message(static_cast<unsigned char>(cause.front()));
    }
    return result;
}

std::string signalDescription(int signal) {
    return strsignal(signal);
}

CancelOnSignal::CancelOnSignal(Progress& progress) {
    cancelledBySignal = &progress;
    struct sigaction action {};
    action.sa_handler = deferSignal;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
        struct sigaction before {};
        if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signal, &action, nullptr);
            restorers_.emplace_back([signal, before] { sigaction(signal, &before, nullptr); });
        }
    }
}

CancelOnSignal::~CancelOnSignal() {
    for (const auto& restore : restorers_) {
        restore();
    }
    if (const int signal = deferredSignal.exchange(0)) {
        std::raise(signal);
    }
}

}  // namespace etscope
