#include "app/cli/console.h"

#include <iostream>
#include <sstream>

#include <fcntl.h>
#include <io.h>

#include "model/base/windows/handle.h"

namespace etscope {
namespace {

/// Gives a console its text as UTF-16. Changing its code page to UTF-8 would outlast this process.
class ConsoleBuffer : public std::stringbuf {
public:
    explicit ConsoleBuffer(HANDLE console) : console_(console) {}

protected:
    int sync() override {
        const std::string text = str();
        str("");
        const int size = static_cast<int>(text.size());
        std::wstring wide(text.size(), L'\0');
        wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
        DWORD done = 0;
        for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(done)) {
            if (!WriteConsoleW(console_, rest.data(), static_cast<DWORD>(rest.size()), &done, nullptr)) {
                return -1;
            }
        }
        return 0;
    }

private:
    HANDLE console_;
};

/// True if `file` is a console that understands escape sequences.
bool prepareStream(std::ostream& stream, std::FILE* file) {
    // Text mode would put a CR before every LF, also in a session or a quoted cell.
    _setmode(_fileno(file), _O_BINARY);
    auto* handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
    DWORD mode = 0;
    if (!GetConsoleMode(handle, &mode)) {
        return false;
    }
    // Never deleted: the standard streams are flushed after all else has gone.
    stream.rdbuf(new ConsoleBuffer(handle));
    return SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace

Console Console::standard() {
    return {std::cout, std::cerr, prepareStream(std::cout, stdout), prepareStream(std::cerr, stderr), true};
}

}  // namespace etscope
