#include <algorithm>
#include <map>
#include <numeric>

#include "model/loading/tables/file_parts.h"
#include "tests/model/reports/content_reports.h"
#include "tests/support/catch.h"
#include "tests/support/files.h"

namespace etscope::test {
namespace {

TEST_CASE("The parts of a file sum to its size, with little left as padding", "[contents]") {
    const std::filesystem::path file =
        fixture(GENERATE("convnet_release_0_4/model.pte", "convnet_vulkan/model.pte",
                         "tensors_int8/model.bpte", "external_weights/model.pte"));
    const Table table = runReport("size", *openPaths({file}), {}, Progress());
    const Integers sizes = columnOf<std::int64_t>(table, "bytes");
    CHECK(std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0}) == std::ssize(readFile(file)));
    const Texts parts = columnOf<std::string>(table, "part");
    CHECK(columnOf<double>(table, "share").at(std::ranges::find(parts, "padding") - parts.begin()) < 0.05);
}

TEST_CASE("Shared and inline data is counted once", "[contents]") {
    const std::vector<std::uint8_t> bytes(1000);
    const Bytes file(bytes);
    const Program program{.file = file,
                          .pte = file.subspan(100),
                          .structure = file.subspan(100, 300),
                          .items = {{StoredItem::Kind::NamedData, "a", file.subspan(500, 200)},
                                    {StoredItem::Kind::NamedData, "b", file.subspan(600, 200)},
                                    {StoredItem::Kind::Constant, "", file.subspan(150, 50)},
                                    {StoredItem::Kind::TestData, "", file.subspan(10, 20)}}};
    const FileParts divided = divideFile(program);
    std::map<std::string, std::int64_t> parts;
    for (const FilePart& part : divided.parts) {
        parts[part.name] = part.bytes;
    }
    CHECK(parts == decltype(parts){{"named data", 300},
                                   {"constants", 50},
                                   {"program structure", 250},
                                   {"padding", 300},
                                   {"test cases", 20},
                                   {"bundle structure", 80}});
    CHECK(divided.ownBytes == Integers{200, 100, 50, 20});
}

TEST_CASE("A program's items, constants and signatures are listed", "[contents]") {
    const auto profile = openPaths({sampleFolder()});
    const Table constants = runReport("size-items", *profile, {.text = "constants", .top = 1}, Progress());
    CHECK(columnOf<std::string>(constants, "module") == Texts{"tokens"});
    CHECK(columnOf<std::int64_t>(constants, "bytes") == Integers{std::int64_t{256} * 64 * 4});
    CHECK(columnOf<std::string>(runReport("constants", *profile, {.text = "use_kv_cache"}, Progress()),
                                "value") == Texts{"true"});

    const Filter embedding{.method = "token_embedding"};
    CHECK(columnOf<std::string>(runReport("method-io", *profile, embedding, Progress()), "dtype") ==
          Texts{"int64", "float32"});
    const Table ops = runReport("program-ops", *profile, embedding, Progress());
    CHECK(columnOf<std::string>(ops, "op") == Texts{"aten::embedding.out"});
    CHECK(columnOf<std::string>(ops, "dtypes") == Texts{"float32 int64"});
    const Table backends = runReport("program-ops", *profile, {.text = "Xnnpack"}, Progress());
    CHECK(columnOf<std::int64_t>(backends, "instructions") == Integers{24});
    CHECK(columnOf<std::string>(backends, "methods") == Texts{"decode prefill"});
}

TEST_CASE("External weights are shown apart, and missing ones named", "[contents]") {
    const auto whole = openPaths({fixture("external_weights")});
    CHECK(columnOf<std::string>(runReport("external-weights", *whole, {}, Progress()), "file") ==
          Texts(4, "weights.ptd"));
    CHECK(diagnosed(*whole, "missing-weights").empty());

    const ScratchFolder folder;
    writeFile(folder / "cut.ptd", readFile(fixture("external_weights/weights.ptd")).substr(0, 5000));
    const auto lacking = openPaths({fixture("external_weights/model.pte"), folder / "cut.ptd"});
    CHECK(columnOf<bool>(runReport("external-weights", *lacking, {}, Progress()), "missing") ==
          std::vector(4, true));
    CHECK_THAT(diagnosed(*lacking, "missing-weights"), holds("fc1.bias"));
}

}  // namespace
}  // namespace etscope::test
