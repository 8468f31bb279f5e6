// Opens a damaged bundle from disk, as the programs do, and writes every report of what opens.
#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>
#include <stdexcept>

#include "model/exports/text/table_writer.h"
#include "model/queries/findings/findings.h"
#include "model/reports/report.h"
#include "model/store/profile.h"
#include "parsers/loader.h"
#include "tests/fuzz/targets/sections.h"
#include "tests/fuzz/targets/seeds.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

/// Sections with this before their name are the entries of one record.
constexpr std::string_view kRecordEntry = "record/";

LoadRequest writeSections(std::string_view input, const ScratchFolder& folder) {
    LoadRequest request{.paths = {folder.path()}};
    NamedFiles record;
    for (auto& [name, content] : splitSections(input)) {
        if (name.starts_with(kRecordEntry) && name != kRecordEntry) {
            record.emplace_back(name.substr(kRecordEntry.size()), std::move(content));
            continue;
        }
        std::replace(name.begin(), name.end(), '/', '_');
        const std::filesystem::path path = folder / ("a" + name);
        writeFile(path, content);
        if (name == "bundle.zip") {
            request.paths = {path};
        }
    }
    if (!record.empty()) {
        writeFile(folder / "etrecord.bin", zipped(record));
    }
    return request;
}

void runLoader(Bytes input) {
    const ScratchFolder folder;
    const std::unique_ptr<Profile> profile = loadProfile(writeSections(asText(input), folder), Progress());
    try {
        std::ostringstream out;
        for (const Report& report : allReports()) {
            const Table table = runReport(report.name, *profile, {}, Progress());
            writeTable(table, TableFormat::Table, out);
            writeTable(table, TableFormat::Json, out);
        }
        findings(*profile, {}, Progress());
    } catch (const Error& error) {
        throw std::logic_error(std::string("a profile that opened cannot be shown: ") + error.what());
    }
}

NamedFiles sectionsOfBundle(std::string_view bundle) {
    NamedFiles sections;
    for (const auto& path :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator(fixture(bundle)), {})) {
        if (path.filename() == "etrecord.bin") {
            for (const auto& [name, content] : leanRecordEntries(readFile(path))) {
                sections.emplace_back(std::string(kRecordEntry) + name, content);
            }
        } else if (std::filesystem::is_regular_file(path)) {
            sections.emplace_back(path.filename().string(), readFile(path));
        }
    }
    return sections;
}

std::vector<std::string> loaderSeeds() {
    std::vector<std::string> seeds;
    for (const std::string_view bundle :
         {"preserved_ops", "twin_methods", "control_flow", "export_modules_only", "stack_traces_in_pte",
          "tensors_fp32", "convnet_release_0_7", "eager_heads"}) {
        seeds.push_back(joinSections(sectionsOfBundle(bundle)));
    }
    for (const std::string_view ending : {"coreml.etdp", "ethos_u.etdp", "qnn.etdp", "failed_run.etdp"}) {
        seeds.push_back(joinSections({{"dump", fixturesEndingIn(ending, 2000).at(0)}}));
    }
    const std::string dump = readFile(fixture("delegate_map/etdump.etdp"));
    const std::string program = readFile(fixture("delegate_map/model.pte"));
    seeds.push_back(joinSections({{"dump", dump}, {"program", program}}));
    seeds.push_back(joinSections({{"log", base64(dump)}, {"program.gz", gzipped(program)}}));
    seeds.push_back(joinSections({{"bundle.zip", zipped({{"run/dump", dump}, {"run/program", program}})}}));
    return seeds;
}

}  // namespace

FuzzTarget loaderTarget() {
    return {"loader", runLoader, loaderSeeds};
}

}  // namespace etscope::test
