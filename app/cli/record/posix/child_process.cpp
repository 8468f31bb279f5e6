#include "app/cli/record/child_process.h"

#include <array>
#include <atomic>
#include <cerrno>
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

class PosixProcess final : public ChildProcess {
public:
    explicit PosixProcess(const ProcessRequest& request) {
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
            if (dup2(input, STDIN_FILENO) >= 0 && dup2(out_.writingEnd(), STDOUT_FILENO) >= 0 &&
                dup2(err_.writingEnd(), STDERR_FILENO) >= 0 &&
                (request.folder.empty() || chdir(request.folder.c_str()) == 0)) {
                execvp(words[0], words.data());
            }
            const auto cause = static_cast<char>(errno);
            _exit(write(failure_.writingEnd(), &cause, 1) == 1 ? 127 : 126);
        }
    }
    ~PosixProcess() override {
        if (running_) {
            stop();
            while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
    }
    PosixProcess(const PosixProcess&) = delete;
    PosixProcess& operator=(const PosixProcess&) = delete;

    void wait(std::chrono::milliseconds longest) override {
        std::array<pollfd, 2> watched{{{out_.readingEnd(), POLLIN, 0}, {err_.readingEnd(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
    }
    bool hasEnded(ProcessResult& result) override {
        int status = 0;
        running_ = waitpid(id_, &status, WNOHANG) == 0;
        result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        if (std::string cause; failure_.readInto(cause)) {
            result.startFailure = std::generic_category().message(static_cast<unsigned char>(cause.front()));
        }
        return !running_;
    }
    bool readOutput(ProcessResult& result) override {
        const bool more = out_.readInto(result.out);
        return err_.readInto(result.err) || more;
    }
    void stop() override { kill(id_, SIGKILL); }

private:
    Pipe out_;
    Pipe err_;
    /// If the program cannot be started, the child writes errno to it.
    Pipe failure_;
    pid_t id_ = 0;
    bool running_ = true;
};

}  // namespace

std::unique_ptr<ChildProcess> startChildProcess(const ProcessRequest& request) {
    return std::make_unique<PosixProcess>(request);
}

std::string usualPython() {
    return "python3";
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
