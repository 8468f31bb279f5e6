#include "views/widgets/text_fit.h"

#include <algorithm>
#include <random>

#include "tests/support/catch.h"

namespace etscope::test {
namespace {

FitsLine withinLetters(qsizetype count) {
    return [count](const QString& text) { return text.size() <= count; };
}

std::string wrappedAt(qsizetype letters, const QString& text) {
    return wrapText(text, withinLetters(letters)).join('\n').toStdString();
}

}  // namespace

TEST_CASE("Text wraps between words and between the parts of a name", "[text]") {
    CHECK(wrappedAt(40, "decoder.layers.0.encoder_attn") == "decoder.layers.0.encoder_attn");
    CHECK(wrappedAt(26, "decoder.layers.0.encoder_attn") == "decoder.layers.0.\nencoder_attn");
    CHECK(wrappedAt(15, "aten::native_layer_norm.out") == "aten::\nnative_layer_\nnorm.out");
    CHECK(wrappedAt(15, "Fully Connected (NC)") == "Fully Connected\n(NC)");
    CHECK(wrappedAt(8, "took 1.25 ms") == "took\n1.25 ms");
    CHECK(wrappedAt(20, "it is in layers.0.attention now") == "it is in\nlayers.0.attention\nnow");
    CHECK(wrappedAt(16, "it is in layers.0.attention now") == "it is in layers.\n0.attention now");
    CHECK(wrappedAt(4, "abcdefghij") == "abcd\nefgh\nij");
    CHECK(wrappedAt(9, "one\n\ntwo") == "one\n\ntwo");
    CHECK(wrappedAt(300, QString(400, 'a')) == std::string(300, 'a') + "\n" + std::string(100, 'a'));
    CHECK(wrapText(QString(100'000, 'a'), withinLetters(100)).size() == 7);
    CHECK(wrappedAt(0, "a😀b") == "a\n😀\nb");
}

TEST_CASE("Wrapping loses nothing but spaces, and every line fits", "[text]") {
    const QString alphabet = "ab1._: /";
    std::seed_seq seed{5};
    std::mt19937 random(seed);
    for (int round = 0; round < 300; ++round) {
        QString text(static_cast<qsizetype>(random() % 40), ' ');
        std::ranges::generate(text, [&] { return alphabet[static_cast<qsizetype>(random() % 8)]; });
        const FitsLine fits = withinLetters(static_cast<qsizetype>(1 + random() % 12));
        const QStringList lines = wrapText(text, fits);
        CAPTURE(text.toStdString());
        CHECK(std::ranges::all_of(lines, fits));
        CHECK(lines.join("").remove(' ') == text.remove(' '));
    }
}

TEST_CASE("A label that is too long keeps whole words", "[text]") {
    CHECK(leadingWords("Batch Matrix Multiply", withinLetters(21)) == "Batch Matrix Multiply");
    CHECK(leadingWords("Batch Matrix Multiply", withinLetters(17)) == "Batch Matrix…");
    CHECK(leadingWords("Convolution", withinLetters(8)).isEmpty());
}

}  // namespace etscope::test
