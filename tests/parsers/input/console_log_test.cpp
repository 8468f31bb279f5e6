#include "parsers/input/log/console_log.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/dump_writer.h"
#include "tests/support/files.h"
#include "tests/support/packing.h"
#include "tests/support/text.h"

namespace etscope::test {
namespace {

using Strings = std::vector<std::string>;

ConsoleLog logFrom(std::string_view text) {
    return parseConsoleLog(asBytes(text), Progress());
}

std::string printed(std::string_view content, const std::string& file = "etdump.bin") {
    return "# Writing " + file + " [base64]\necho \"" + base64(content) + "\" | base64 -d >" + file + "\n";
}

std::string wrapped(std::string_view text, std::size_t width) {
    std::string result;
    std::size_t column = 0;
    for (const char c : text) {
        if (column == width && c != '\n') {
            result += '\n';
            column = 0;
        }
        result += c;
        column = c == '\n' ? 0 : column + 1;
    }
    return result;
}

std::string stamped(std::string_view text, const std::string& stamp) {
    return stamp + replacedAll(text, "\n", "\n" + stamp);
}

/// The same log after each of the things that terminals, loggers and editors do.
Strings treatmentsOf(const std::string& log) {
    return {log,
            replacedAll(log, "\n", "\r\n"),
            replacedAll(log, "\n", "\r\r\n"),
            replacedAll(log, "\n", "\r"),
            replacedAll(log, "\n", "  \n\n"),
            "\xEF\xBB\xBF" + log,
            std::string("\0\xFF\xF8\0", 4) + log,
            asUtf16(replacedAll(log, "\n", "\r\n")),
            "\xFE\xFF" + std::string(1, '\0') + asUtf16(log).substr(2, 2 * log.size() - 1),
            stamped(replacedAll(log, "\n", "\x1B[0m\x1B(B\n"), "\x1B]0;board\a\x1B[1;32m"),
            stamped(log, "[12:00:01.250] "),
            stamped(log, "[   3.141592]"),
            stamped(log, "12:00:01.250 -> "),
            stamped(replacedAll(log, "\n", "\n\n"), "2026-03-01T12:00:01.2500000Z "),
            stamped(log, "03-01 12:00:01.250  4711  4711 I runner  : "),
            stamped(log, "> ")};
}

const std::string kCyclesCommand =
    "python3 -m devtools.inspector.inspector_cli --etdump_path etdump.bin  --source_time_scale cycles "
    "--target_time_scale cycles\n";

TEST_CASE("The log of Arm's runner gives its dump and its tick", "[log]") {
    const ConsoleLog log = logFrom(readFile(fixture("dumps/convnet_portable_console.log")));

    REQUIRE(log.dumps.size() == 1);
    CHECK(log.dumps[0].size() == 30600);
    CHECK(log.statedTick == TimeUnit::Cycles);
    CHECK(log.faults.empty());
}

TEST_CASE("Each layout survives wrapping, and then any treatment", "[log]") {
    const std::string first = dumpOfOneRun(1000);
    const std::string second = dumpOfOneRun(0xFBFFFE);
    const std::string buffer = "tensor bytes of some length";
    const auto oldLayout = [](const std::string& dump) {
        return "#---\nbase64 -i -d <<<\"\\\n" + base64(dump) + "\\\n\" >etdump.bin\n#---\n";
    };
    const std::string body = GENERATE_COPY(
        oldLayout(first) + oldLayout(second), "#---\n" + printed(first) + "#---\nagain\n" + printed(second),
        "#[RUN THIS]\n" + printed(buffer, "debug_buffer.bin") + printed(first) + "#[END]\n" + printed(second),
        base64(first) + "\n" + base64(second) + "\n");
    const std::string console = "I boot \"ok\"\n" + body + kCyclesCommand;
    const Strings buffers = body.starts_with("#[RUN") ? Strings{buffer} : Strings{};

    for (const std::size_t width : {16, 21, 40, 64, 76, 80, 83, 90, 95, 1000}) {
        for (const std::string& text : treatmentsOf(wrapped(console, width))) {
            INFO(text);
            const ConsoleLog log = logFrom(text);
            REQUIRE(log.dumps == Strings{first, second});
            REQUIRE(log.debugBuffers == buffers);
            REQUIRE(log.faults.empty());
            REQUIRE(log.statedTick == TimeUnit::Cycles);
            REQUIRE(mayHoldDump(asBytes(text)));
        }
    }
}

TEST_CASE("Bare base64 is found wherever it was pasted", "[log]") {
    const std::string dump = dumpOfOneRun(5);
    const std::string text = base64(dump);

    CHECK(logFrom(text).dumps == Strings{dump});
    CHECK(logFrom("{\"etdump\": \"" + text + "\"}").dumps == Strings{dump});
    CHECK(logFrom("Here it is: " + text + " thanks").dumps == Strings{dump});
    CHECK(logFrom(replacedAll(wrapped(text, 76), "\n", " ")).dumps == Strings{dump});
    CHECK(logFrom(replacedAll(text, "=", "") + "\nProgram complete").dumps == Strings{dump});
    CHECK(logFrom(wrapped(base64(dump + std::string(99, '\xCD')), 76)).dumps == Strings{dump});
    CHECK(logFrom(wrapped(base64(dump.substr(4)), 76)).dumps == Strings{dump.substr(4)});
    CHECK_FALSE(logFrom(text).statedTick);
}

TEST_CASE("A dump that is not whole is reported with its line, and the others are kept", "[log]") {
    const std::string dump = dumpOfOneRun(5);
    const std::string whole = printed(dump);
    const std::string lines = wrapped(whole, 40);
    const std::size_t lastFull = lines.rfind('\n', lines.find("\" |")) - 40;
    const auto faultOf = [&](const std::string& damaged) {
        const ConsoleLog log = logFrom(whole + damaged + "\n" + whole);
        CHECK(log.dumps == Strings{dump, dump});
        REQUIRE(log.faults.size() == 1);
        return log.faults[0];
    };

    CHECK_THAT(faultOf(whole.substr(0, 100)), holds("line 4: the dump is truncated"));
    CHECK_THAT(faultOf(whole.substr(0, 100) + whole.substr(108)), holds("line 4: the dump is truncated"));
    CHECK_THAT(faultOf(whole.substr(100)), holds("line 3: the start of the dump is missing"));
    CHECK_THAT(faultOf(lines.substr(0, lastFull) + "I sensor: temperaturereading\n" + lines.substr(lastFull)),
               holds("other output is mixed into the dump"));
}

TEST_CASE("Text about dumps holds none", "[log]") {
    const ConsoleLog log = logFrom("Run this:\necho \"<your text>\" | base64 -d >etdump.bin\n" +
                                   kCyclesCommand + "echo \"done\"\n" + base64("some other bytes"));

    CHECK(log.dumps.empty());
    CHECK(log.faults.empty());
    CHECK_FALSE(mayHoldDump(asBytes("name,value\nfirst,1\n")));
}

}  // namespace
}  // namespace etscope::test
