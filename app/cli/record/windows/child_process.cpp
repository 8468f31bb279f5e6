#include "app/cli/record/child_process.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>

#include "model/base/text/escape.h"
#include "model/base/windows/handle.h"

namespace etscope {
namespace {

/// Linux's numbers, since a device reports those too.
enum Signal {
    Illegal = 4,
    Aborted = 6,
    BusError = 7,
    Arithmetic = 8,
    Killed = 9,
    Segmentation = 11,
    Ended = 15
};

/// The exit code of a process that abort() ended.
constexpr DWORD kFastFail = 0xC0000409;

int signalOf(DWORD exitCode) {
    static const std::map<DWORD, int> kSignals{
        {STATUS_ILLEGAL_INSTRUCTION, Illegal},   {kFastFail, Aborted},
        {STATUS_IN_PAGE_ERROR, BusError},        {STATUS_INTEGER_DIVIDE_BY_ZERO, Arithmetic},
        {STATUS_ACCESS_VIOLATION, Segmentation}, {STATUS_STACK_OVERFLOW, Segmentation}};
    return kSignals.contains(exitCode) ? kSignals.at(exitCode) : 0;
}

/// A program gets one line, and splits it itself: backslashes are doubled where a quotation mark follows.
std::string commandLineOf(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

/// Windows hands those to cmd.exe, which would act on the & or % in a file's name.
bool isBatchFile(const std::string& program) {
    const std::string name = lowerCase(program.substr(0, program.find_last_not_of(". ") + 1));
    return name.ends_with(".bat") || name.ends_with(".cmd");
}

class Pipe {
public:
    Pipe() {
        constexpr DWORD kBufferBytes = 1 << 20;
        HANDLE reading = nullptr;
        HANDLE writing = nullptr;
        if (!CreatePipe(&reading, &writing, nullptr, kBufferBytes)) {
            throw std::system_error(lastError(), "no pipe can be made");
        }
        reading_.reset(reading);
        writing_.reset(writing);
    }

    HANDLE writingEnd() const { return writing_.get(); }
    /// Appends what has arrived. False when nothing has.
    bool readInto(std::string& text) const {
        DWORD count = 0;
        if (!PeekNamedPipe(reading_.get(), nullptr, 0, nullptr, &count, nullptr) || count == 0) {
            return false;
        }
        const std::size_t before = text.size();
        text.resize(before + count);
        ReadFile(reading_.get(), &text[before], count, &count, nullptr);
        text.resize(before + count);
        return count > 0;
    }

private:
    Handle reading_;
    Handle writing_;
};

/// The process and those that it starts form a job, which ends even if this process is killed.
class WindowsProcess final : public ChildProcess {
public:
    explicit WindowsProcess(const ProcessRequest& request) {
        if (isBatchFile(request.command.front())) {
            startFailure_ = "it is a batch file; name the program that it starts";
        } else if (const std::error_code error = start(request)) {
            startFailure_ = error.default_error_condition().message();
        }
    }
    ~WindowsProcess() override {
        if (process_) {
            stop();
            WaitForSingleObject(process_.get(), INFINITE);
        }
    }

    void wait(std::chrono::milliseconds longest) override {
        WaitForSingleObject(process_.get(), static_cast<DWORD>(longest.count()));
    }
    bool hasEnded(ProcessResult& result) override {
        if (!process_) {
            result.startFailure = startFailure_;
            return true;
        }
        if (WaitForSingleObject(process_.get(), 0) == WAIT_TIMEOUT) {
            return false;
        }
        DWORD code = 0;
        GetExitCodeProcess(process_.get(), &code);
        result.signal = wasStopped_ ? Killed : signalOf(code);
        result.status = result.signal != 0 ? 0 : static_cast<int>(code);
        process_.reset();
        // The server that adb leaves behind lives on.
        limitJob(0);
        return true;
    }
    bool readOutput(ProcessResult& result) override {
        const bool more = out_.readInto(result.out);
        return err_.readInto(result.err) || more;
    }
    void stop() override {
        wasStopped_ = TerminateJobObject(job_.get(), 1) || TerminateProcess(process_.get(), 1);
    }

private:
    bool limitJob(DWORD flags) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = flags;
        return SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }

    std::error_code start(const ProcessRequest& request) {
        const Handle input(CreateFileW(request.input.empty() ? L"NUL" : request.input.c_str(), GENERIC_READ,
                                       kShareAll, nullptr, OPEN_EXISTING, 0, nullptr));
        if (!input || !limitJob(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)) {
            return lastError();
        }
        // Or adb's server would hold our own output open, and whoever reads that would wait for ever.
        for (const DWORD own : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
            SetHandleInformation(GetStdHandle(own), HANDLE_FLAG_INHERIT, 0);
        }
        STARTUPINFOA startup{.cb = sizeof(STARTUPINFOA),
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = input.get(),
                             .hStdOutput = out_.writingEnd(),
                             .hStdError = err_.writingEnd()};
        for (HANDLE stream : {startup.hStdInput, startup.hStdOutput, startup.hStdError}) {
            SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        }
        // Or an ssh.exe or a python.exe among the user's files would come before the one on PATH.
        SetEnvironmentVariableA("NoDefaultCurrentDirectoryInExePath", "1");
        std::string line = commandLineOf(request.command);
        const std::string folder = request.folder.string();
        PROCESS_INFORMATION started{};
        if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                            folder.empty() ? nullptr : folder.c_str(), &startup, &started)) {
            return lastError();
        }
        process_.reset(started.hProcess);
        const Handle thread(started.hThread);
        if (!AssignProcessToJobObject(job_.get(), process_.get())) {
            job_.reset();
        }
        ResumeThread(thread.get());
        return {};
    }

    Pipe out_;
    Pipe err_;
    Handle job_{CreateJobObjectW(nullptr, nullptr)};
    Handle process_;
    std::string startFailure_;
    bool wasStopped_ = false;
};

std::atomic<Progress*> cancelledByCtrlC = nullptr;

BOOL WINAPI cancelOnCtrlC(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        return FALSE;
    }
    cancelledByCtrlC.load()->cancel();
    return TRUE;
}

}  // namespace

std::unique_ptr<ChildProcess> startChildProcess(const ProcessRequest& request) {
    return std::make_unique<WindowsProcess>(request);
}

std::string usualPython() {
    return "python";
}

std::string signalDescription(int signal) {
    static const std::map<int, std::string> kDescriptions{{Illegal, "Illegal instruction"},
                                                          {Aborted, "Aborted"},
                                                          {BusError, "Bus error"},
                                                          {Arithmetic, "Floating point exception"},
                                                          {Killed, "Killed"},
                                                          {Segmentation, "Segmentation fault"},
                                                          {Ended, "Terminated"}};
    return kDescriptions.contains(signal) ? kDescriptions.at(signal) : "Signal " + std::to_string(signal);
}

CancelOnSignal::CancelOnSignal(Progress& progress) {
    cancelledByCtrlC = &progress;
    SetConsoleCtrlHandler(cancelOnCtrlC, TRUE);
}

CancelOnSignal::~CancelOnSignal() {
    SetConsoleCtrlHandler(cancelOnCtrlC, FALSE);
}

}  // namespace etscope
