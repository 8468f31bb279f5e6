#include <random>
#include <vector>

#include "model/base/block_set.h"
#include "model/base/error.h"
#include "model/base/hash_index.h"
#include "model/base/module_path.h"
#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "model/base/time_scale.h"
#include "model/records/stack_frame.h"
#include "tests/support/catch.h"

namespace etscope {

TEST_CASE("equal things get one id, even when hashes collide", "[base]") {
    const std::size_t distinctHashes = GENERATE(1U, 7U, 1000U);
    IdVector<NodeId, std::size_t> items;
    HashIndex<NodeId> index;
    for (std::size_t i = 0; i < 200; ++i) {
        const std::size_t item = i % 100;
        REQUIRE(index.intern(item % distinctHashes, items, item) == NodeId(item));
    }
    CHECK(items.size() == 100);
}

TEST_CASE("percentiles interpolate as NumPy does", "[base]") {
    const std::vector<Ticks> samples{{4}, {1}, {2}};
    CHECK(percentile(samples, 10).count == Approx(1.2));
    CHECK(percentile(samples, 90).count == Approx(3.6));
    CHECK(percentile(samples, 100).count == 4);
    CHECK(median(samples).count == 2);
    CHECK(percentile(std::vector<Ticks>{{7}}, 99).count == 7);
}

TEST_CASE("module paths compare by whole components", "[base]") {
    CHECK(commonAncestor("blocks.1.conv", "blocks.10.conv") == "blocks");
    CHECK(commonAncestor("blocks.1", "blocks.1.conv") == "blocks.1");
    CHECK(commonAncestor("stem", "head").empty());
    CHECK_FALSE(moduleContains("blocks.1", "blocks.10"));
    CHECK_FALSE(moduleContains("blocks.1", "blocks"));
    CHECK(moduleContains("", "stem"));
    CHECK(moduleContains("layers.*.attention", "layers.12.attention.wq"));
    CHECK_FALSE(moduleContains("layers.*.attention", "layers.12.attention_norm"));
    CHECK(foldRepeats("layers.12.fc1.0") == "layers.*.fc1.*");
    CHECK(foldRepeats("encoder_layer_11.ln_1") == "encoder_layer_*.ln_1");
    CHECK(moduleContains("encoder_layer_*", "encoder_layer_11.ln_1"));
    CHECK_FALSE(moduleContains("encoder_layer_*", "decoder_layer_1"));
}

TEST_CASE("a list of blocks is read, merged and written back", "[base]") {
    const BlockSet blocks = BlockSet::parse("9, 4-5,2,6");
    CHECK(blocks.text() == "2,4-6,9");
    CHECK(blocks.contains(BlockId(5)));
    CHECK_FALSE(blocks.contains(BlockId(3)));
    CHECK_FALSE(blocks.contains(BlockId(10)));
    for (const char* text : {"", "a", "3-1", "1,", "-1", "1-2-3", "99999999999"}) {
        CHECK_THROWS_AS(BlockSet::parse(text), Error);
    }
}

TEST_CASE("ticks become time only when their length is known", "[base]") {
    CHECK(TimeScale{}.inDisplayUnit({300'000}) == 0.3);
    CHECK(TimeScale{.tick = TimeUnit::Microseconds, .unit = TimeUnit::Nanoseconds}.inDisplayUnit({2}) ==
          2000);
    CHECK(TimeScale{.tick = TimeUnit::Cycles}.displayUnit() == TimeUnit::Cycles);
    CHECK(TimeScale{.clockHz = 400e6}.inDisplayUnit({800'000}) == 2);
    CHECK_THROWS_WITH((TimeScale{.tick = TimeUnit::Cycles, .unit = TimeUnit::Seconds}.validate()),
                      holds("without a clock rate"));
    CHECK_THROWS_AS(TimeScale{.clockHz = 0}.validate(), Error);
}

TEST_CASE("the source of a row is the innermost frame outside PyTorch and ExecuTorch", "[base]") {
    const StackFrame own{"C:\\work\\model.py", 7};
    const StackFrame library{"/venv/site-packages/torchvision/models/resnet.py", 90};
    const StackFrame torch{"/venv/site-packages/torch/nn/modules/conv.py", 500};
    const StackTrace all{own, library, torch};
    const StackTrace noneOwn{library, torch};
    CHECK(*sourceFrame(all) == library);
    const StackFrame example{"/venv/site-packages/executorch/examples/models/llama/attention.py", 3};
    const StackTrace wrapped{own, example, torch};
    const StackTrace onlyExample{example, torch};
    CHECK(*sourceFrame(wrapped) == own);
    CHECK(*sourceFrame(onlyExample) == example);
    CHECK(*sourceFrame(noneOwn) == library);
    CHECK(sourceFrame({{"<eval_with_key>.3", 1}, torch}) == nullptr);
}

TEST_CASE("the shortcut for long series gives exactly the same percentiles", "[base]") {
    std::mt19937 random(GENERATE(range(0U, 12U)));
    const std::uint32_t distinct = random() % 2 == 0 ? 3 : 1'000'000;
    // With a slow sample at each place that is probed, the first guess is wrong.
    const bool misleading = random() % 3 == 0;
    std::vector<Ticks> samples(2048);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i].count =
            static_cast<std::int64_t>(random() % distinct) + (misleading && i % 8 == 0 ? 5'000'000 : 0);
    }
    for (const double percent : {0.0, 10.0, 50.0, 99.0, 100.0}) {
        std::vector<Ticks> copy = samples;
        CHECK(percentile(samples, percent).count == percentileInPlace(copy, percent).count);
    }
}

TEST_CASE("An operator's short title drops its namespace, overload and layout", "[base]") {
    CHECK(shortOperatorTitle("aten::mul.Scalar_out") == "mul");
    CHECK(shortOperatorTitle("et_vk.conv_with_clamp.default") == "conv_with_clamp");
    CHECK(shortOperatorTitle("Fully Connected (NC, F32) GEMM") == "Fully Connected");
    CHECK(shortOperatorTitle("layer.3") == "layer.3");
}

TEST_CASE("A module below another is never named by numbers alone", "[base]") {
    CHECK(moduleTitleBelow("layers.0", "layers.0.attention") == "attention");
    CHECK(moduleTitleBelow("net.layers", "net.layers.*") == "layers.*");
    CHECK(moduleTitleBelow("net.features.1", "net.features.1.0") == "features.1.0");
    CHECK(moduleTitleBelow("0", "0.1") == "0.1");
    CHECK(moduleTitleBelow("blocks.1", "blocks.10") == "blocks.10");
}

}  // namespace etscope
