#include "parsers/recording/description.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/enum_names.h"
#include "model/base/error.h"
#include "model/base/text/escape.h"
#include "parsers/input/content_kind.h"
#include "parsers/record/json.h"

namespace etscope {
namespace {

constexpr std::size_t kLargestDescription = std::size_t{1} << 20;

[[noreturn]] void refuseDescription(std::string_view fault) {
    throw FormatError(fmt::format("the recording's description {}; record again", fault));
}

std::string describedText(json::Value value) {
    return validUtf8(value.get_string().value());
}

std::int64_t describedCount(std::string_view key, json::Value value) {
    const std::int64_t count = json::integer(value).value_or(-1);
    if (count < 0 || !std::in_range<std::int32_t>(count)) {
        refuseDescription(fmt::format("has no valid number for {}", key));
    }
    return count;
}

RunSeries readRunSeries(json::Value item) {
    RunSeries series;
    std::optional<InputValues> values;
    json::forMembers(item, [&](std::string_view key, json::Value member) {
        if (key == "method" || key == "inputs") {
            (key == "method" ? series.method : series.inputs.types) = describedText(member);
        } else if (key == "input_values") {
            values = enumNamed<InputValues>(describedText(member));
        } else if (key == "size") {
            series.inputs.size = describedCount(key, member);
        } else if (key == "warm_up" || key == "runs") {
            (key == "runs" ? series.runs : series.warmUps) = describedCount(key, member);
        }
    });
    if (series.method.empty() || series.runs == 0 || !values) {
        refuseDescription("has a series without a method, runs or known input_values");
    }
    series.inputs.values = *values;
    return series;
}

DescribedDump readDescribedDump(json::Value item) {
    DescribedDump dump;
    json::forMembers(item, [&](std::string_view key, json::Value member) {
        if (key == "fingerprint") {
            dump.fingerprint = describedText(member);
        } else if (key == "series") {
            json::forItems(member, [&](json::Value series) { dump.series.push_back(readRunSeries(series)); });
        }
    });
    return dump;
}

std::string jsonCount(std::optional<std::int64_t> count) {
    return count ? std::to_string(*count) : "null";
}

std::string describedDumpText(const DescribedDump& dump) {
    std::vector<std::string> lines;
    lines.reserve(dump.series.size());
    for (const RunSeries& series : dump.series) {
        lines.push_back(fmt::format(
            R"({{"method": {}, "inputs": {}, "input_values": "{}", "size": {}, "warm_up": {}, "runs": {}}})",
            jsonString(series.method), jsonString(series.inputs.types), nameOf(series.inputs.values),
            jsonCount(series.inputs.size), series.warmUps, series.runs));
    }
    return fmt::format("{{\"fingerprint\": {}, \"series\": [\n      {}\n    ]}}",
                       jsonString(dump.fingerprint), fmt::join(lines, ",\n      "));
}

}  // namespace

bool isRecordingDescription(Bytes head) {
    const std::string_view text = asText(head).substr(0, kHeadBytes);
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    return start != text.npos && text[start] == '{' && text.find("\"etscope_recording\"") != text.npos;
}

Recording parseRecordingDescription(Bytes text) try {
    if (!isRecordingDescription(text) || text.size() > kLargestDescription) {
        refuseDescription("is not in the expected format, or is over the limit of 1 MiB");
    }
    json::Document document{std::string(asText(text))};
    Recording recording;
    RecordingSetup& setup = recording.setup;
    json::forMembers(document.root().value(), [&](std::string_view key, json::Value member) {
        if (key == "etscope_recording" && json::integer(member) != 1) {
            throw FormatError("the recording's description is not in format version 1; update etscope");
        }
        if (key == "device" || key == "runner" || key == "release") {
            (key == "device"   ? setup.device
             : key == "runner" ? setup.runner
                               : setup.release) = describedText(member);
        } else if (key == "threads") {
            setup.threads = describedCount(key, member);
        } else if (key == "dumps") {
            json::forItems(member,
                           [&](json::Value dump) { recording.dumps.push_back(readDescribedDump(dump)); });
        } else if (key == "files") {
            json::forMembers(member, [&](std::string_view name, json::Value checksum) {
                recording.files[std::string(name)] = describedText(checksum);
            });
        }
    });
    return recording;
} catch (const simdjson::simdjson_error&) {
    refuseDescription("is truncated, or is not the expected JSON");
}

std::string recordingDescriptionText(const Recording& recording) {
    std::vector<std::string> dumps;
    std::ranges::transform(recording.dumps, std::back_inserter(dumps), describedDumpText);
    std::vector<std::string> files;
    files.reserve(recording.files.size());
    for (const auto& [name, checksum] : recording.files) {
        files.push_back(jsonString(name) + ": " + jsonString(checksum));
    }
    const RecordingSetup& setup = recording.setup;
    return fmt::format(R"({{
  "etscope_recording": 1,
  "device": {},
  "runner": {},
  "release": {},
  "threads": {},
  "dumps": [
    {}
  ],
  "files": {{
    {}
  }}
}}
)",
                       jsonString(setup.device), jsonString(setup.runner), jsonString(setup.release),
                       jsonCount(setup.threads), fmt::join(dumps, ",\n    "), fmt::join(files, ",\n    "));
}

}  // namespace etscope
