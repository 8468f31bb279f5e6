#include "tests/fuzz/targets/seeds.h"

#include <filesystem>
#include <set>

#include "tests/support/files.h"

namespace etscope::test {

std::vector<std::string> fixturesEndingIn(std::string_view ending, std::size_t largest) {
    // Sorted, so that seeded mutations are the same everywhere.
    const std::set<std::filesystem::path> paths(std::filesystem::recursive_directory_iterator(fixture("")),
                                                {});
    std::vector<std::string> contents;
    for (const std::filesystem::path& path : paths) {
        if (path.string().ends_with(ending) && std::filesystem::is_regular_file(path) &&
            std::filesystem::file_size(path) <= largest) {
            contents.push_back(readFile(path));
        }
    }
    return contents;
}

NamedFiles leanRecordEntries(std::string_view record) {
    NamedFiles entries = unzipped(record);
    std::erase_if(entries, [](const auto& entry) {
        const std::string& name = entry.first;
        return name == "exported_program" || name.ends_with("_state_dict") || name.ends_with("_constants") ||
               name.ends_with("_inputs");
    });
    return entries;
}

}  // namespace etscope::test
