#include <stdexcept>

#include <zip.h>

#include "schemas/program_generated.h"
#include "tests/bench/cli/inputs.h"
#include "tests/support/files.h"

namespace etscope::bench {
namespace {

constexpr std::uint64_t kRecordWeights = 4'300'000'000;
constexpr std::uint64_t kProgramWeights = 2'200'000'000;

/// Grows the program's last segment, and the header's count of segment bytes.
void writeHeavyProgram(const std::filesystem::path& source, const std::filesystem::path& target) {
    constexpr std::size_t kSegmentBytesInHeader = 32;
    std::string bytes = test::readFile(source);
    const auto grow = [](const void* field) {
        void* place = const_cast<void*>(field);
        flatbuffers::WriteScalar(place, flatbuffers::ReadScalar<std::uint64_t>(place) + kProgramWeights);
    };
    const pte::Segment* last = *pte::GetRoot(bytes.data())->segments()->rbegin();
    grow(reinterpret_cast<const flatbuffers::Table*>(last)->GetAddressOf(pte::Segment::VT_SIZE));
    grow(bytes.data() + kSegmentBytesInHeader);
    test::writeFile(target, bytes);
    std::filesystem::resize_file(target, bytes.size() + kProgramWeights);
}

/// Replaces the first state dictionary, so that the graphs and maps after it lie beyond 4 GB.
void writeHeavyRecord(const std::filesystem::path& source, const std::filesystem::path& target) {
    const test::ScratchFolder scratch;
    test::writeFile(scratch / "zeros", "");
    std::filesystem::resize_file(scratch / "zeros", kRecordWeights);
    test::writeFile(target, test::readFile(source));
    zip_t* archive = zip_open(target.c_str(), 0, nullptr);
    for (zip_int64_t entry = 0; entry < zip_get_num_entries(archive, 0); ++entry) {
        if (std::string_view(zip_get_name(archive, entry, 0)).ends_with("_state_dict")) {
            zip_file_replace(archive, entry, zip_source_file(archive, (scratch / "zeros").c_str(), 0, -1), 0);
            zip_set_file_compression(archive, entry, ZIP_CM_STORE, 0);
            break;
        }
    }
    if (zip_close(archive) != 0 || std::filesystem::file_size(target) < kRecordWeights) {
        throw std::runtime_error("cannot write " + target.string());
    }
}

}  // namespace

void writeHeavyWeights(const std::filesystem::path& source, const std::filesystem::path& folder) {
    std::filesystem::copy_file(source / kDumpName, folder / kDumpName);
    writeHeavyProgram(source / kProgramName, folder / kProgramName);
    writeHeavyRecord(source / kRecordName, folder / kRecordName);
}

}  // namespace etscope::bench
