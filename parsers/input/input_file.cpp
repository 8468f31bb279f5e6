#include "parsers/input/input_file.h"

#include <filesystem>
#include <new>
#include <system_error>

#include <fmt/format.h>

#include "model/base/text/escape.h"

namespace etscope {

std::string Origin::label() const {
    return printable(path + within + (part.empty() ? "" : " (" + part + ")"));
}

std::string Origin::shortName() const {
    return Origin{std::filesystem::path(path).filename().string(), within, part}.label();
}

Error Origin::error(std::string_view cause) const {
    return Error(fmt::format("{}: {}", label(), printable(cause)));
}

Diagnostic Origin::skipped(Severity severity, std::string_view cause, Remedy remedy) const {
    return {severity, "file-skipped", fmt::format("skipped {}: {}", label(), printable(cause)),
            std::move(remedy), path};
}

std::string describeReadFailure() {
    constexpr const char* kNoMemory =
        "there is not enough memory to read it; free some memory, or raise ulimit -v";
    try {
        throw;
    } catch (const FormatError& error) {
        return error.what();
    } catch (const std::bad_alloc&) {
        return kNoMemory;
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::not_enough_memory) {
            return kNoMemory;
        }
        if (error.code() == std::errc::no_such_file_or_directory) {
            return "there is no such file or folder; check the path";
        }
        return fmt::format("it cannot be read ({}); check the path and its permissions",
                           error.code().message());
    }
}

}  // namespace etscope
