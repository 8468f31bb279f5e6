#include "model/exports/text/table_writer.h"

#include <limits>
#include <sstream>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "tests/support/catch.h"

namespace etscope {
namespace {

std::string writtenAs(TableFormat format, std::string_view name, double change = -0.5) {
    const Table table{{{"name"},
                       {"time", ColumnKind::Time},
                       {"change", ColumnKind::Change},
                       {"unknown", ColumnKind::Integer}},
                      {{cells(name, FractionalTicks{1234567.891}, change, std::nullopt)}}};
    std::ostringstream out;
    writeTable(table, format, out);
    return out.str();
}

}  // namespace

TEST_CASE("CSV follows RFC 4180 and keeps formulas as text", "[writers]") {
    CHECK(writtenAs(TableFormat::Csv, "=A1,\"x\"\n") ==
          "name,time_ms,change,unknown\r\n\"'=A1,\"\"x\"\"\n\",1.234567891,-0.5,\r\n");
    for (const std::string start : {"+", "-", "@", "\t", "\r"}) {
        CHECK_THAT(writtenAs(TableFormat::Tsv, start + "x"), holds("'" + start + "x"));
    }
}

TEST_CASE("JSON has numbers, nulls and valid strings", "[writers]") {
    CHECK(writtenAs(TableFormat::Json, "a\"\\\n\xff", std::numeric_limits<double>::infinity()) ==
          "[\n  {\"name\": \"a\\\"\\\\\\u000a\uFFFD\", \"time_ms\": 1.234567891, \"change\": null, "
          "\"unknown\": null}\n]\n");
}

TEST_CASE("Typed JSON names each column's type and keeps infinities", "[writers]") {
    CHECK(writtenAs(TableFormat::TypedJson, "0", -std::numeric_limits<double>::infinity()) ==
          R"({"columns": [{"name": "name", "type": "TEXT"}, {"name": "time_ms", "type": "REAL"}, )"
          R"({"name": "change", "type": "REAL"}, {"name": "unknown", "type": "INTEGER"}], "rows": [)"
          "\n  [\"0\", 1.234567891, \"-inf\", null]]}\n");
}

TEST_CASE("names cannot become markup or drive the terminal", "[writers]") {
    CHECK_THAT(writtenAs(TableFormat::Markdown, "<b>a|*b*_ c_d"),
               holds("| &lt;b&gt;a\\|\\*b\\*\\_ c_d | 1.23 | -50.0% |"));
    CHECK_THAT(writtenAs(TableFormat::Table, "µ\x1b[2J\n\u009b"), holds("µ\\x1b[2J\\x0a\\x9b"));
    CHECK(escapeHtml("<a href='x'>&") == "&#60;a href=&#39;x&#39;&#62;&#38;");
    CHECK(validUtf8("a\xC0\xAF\xED\xA0\x80") == "a\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
    CHECK(shortened("测定abc", 3) == "测定…");
}

TEST_CASE("people get three significant digits and a unit", "[writers]") {
    CHECK(formatNumber(0.012345) == "0.0123");
    CHECK(formatNumber(9.996) == "10.0");
    CHECK(formatNumber(-1234567.4) == "-1,234,567");
    CHECK(formatDuration({12'340}, {}) == "12.3 µs");
    CHECK(formatDuration({999'700}, {}) == "1.00 ms");
    CHECK(formatDuration({12'340}, {.unit = TimeUnit::Milliseconds}) == "0.0123 ms");
    CHECK(formatDuration({12'340}, {.tick = TimeUnit::Cycles}) == "12,340 cycles");
    CHECK(formatShare(0.0001) == "<0.1%");
    CHECK(formatChange(-0.0001) == "0.0%");
    CHECK(formatChange(-0.001) == "-0.1%");
    CHECK(formatBytes(1536) == "1.50 KiB");
}

TEST_CASE("A long list of shapes counts those that it leaves out, and a hash keeps its start", "[writers]") {
    CHECK(briefShapes("1x3x224x224 32x3x3x3 32 1x32x112x112") == "1x3x224x224 32x3x3x3 32 1x32x112x112");
    CHECK(briefShapes("1x8x48 1x2x8x24 1x2x24x8 scalar 1x1x8x8 1x2x8x24 1x2x8x8") ==
          "1x8x48 1x2x8x24 1x2x24x8 (3 more) 1x2x8x8");
    const std::string huge(50, '1');
    CHECK(briefShapes(huge + " 2 " + huge) == huge + " (1 more) " + huge);
    CHECK(briefShapes("1x8 8 8 1x8 1x1", 2) == "1x8 8 8 → 1x8 1x1");
    CHECK(briefShapes("1x8", 1) == "1x8");
    CHECK(briefShapes(huge + " 2 " + huge, 1) == huge + " (1 more) → " + huge);
    CHECK(briefShapes(huge + " 2 " + huge, 2) == huge + " (1 more) " + huge);
    CHECK(briefHash("f3500f799abd6212afc9277f98bc7b4dd40f287e47524f2c") == "f3500f799abd");
    CHECK(briefHash("decoder.layers.0.self_attn.k_proj.weight") ==
          "decoder.layers.0.self_attn.k_proj.weight");
}

}  // namespace etscope
