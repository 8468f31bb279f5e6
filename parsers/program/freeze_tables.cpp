#include "parsers/program/freeze_tables.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "parsers/flat_access.h"
#include "parsers/input/storage/watched_file.h"
#include "schemas/bundled_program_generated.h"
#include "schemas/program_generated.h"

namespace etscope {
namespace {

/// Finds long vectors of bytes. The FlatBuffer is neither frozen nor verified yet, so each read is checked.
class WeightFinder {
public:
    explicit WeightFinder(Bytes bytes) : bytes_(bytes) {}

    std::size_t root() const { return follow(0); }

    void addBytes(std::size_t table, flatbuffers::voffset_t field) {
        // Each gap splits the mapping, and a process may have only so many.
        constexpr std::size_t kLeastBytes = std::size_t{256} << 10;
        if (const std::size_t vector = target(table, field); vector != 0 && wordAt(vector) >= kLeastBytes) {
            weights_.push_back(flat::slice(bytes_, vector + kWord, wordAt(vector)));
        }
    }

    void addInlineData(flatbuffers::voffset_t field) {
        const std::size_t vector = target(root(), field);
        for (std::size_t left = vector != 0 ? wordAt(vector) : 0; left > 0; --left) {
            addBytes(follow(vector + left * kWord), pte::InlineData::VT_BYTES);
        }
    }

    void freezeRest() {
        std::ranges::sort(weights_, {}, &Bytes::data);
        const std::uint8_t* start = bytes_.data();
        for (const Bytes weight : weights_) {
            freeze({start, std::max(start, weight.data())});
            start = std::max(start, weight.data() + weight.size());
        }
        freeze({start, bytes_.data() + bytes_.size()});
    }

private:
    static constexpr std::size_t kWord = sizeof(flatbuffers::uoffset_t);

    std::size_t wordAt(std::size_t at) const { return flat::numberAt<flatbuffers::uoffset_t>(bytes_, at); }
    std::size_t follow(std::size_t at) const { return at + wordAt(at); }

    /// Where a table's field points, or 0 if it is absent.
    std::size_t target(std::size_t table, flatbuffers::voffset_t field) const {
        const std::size_t vtable = table - flat::numberAt<flatbuffers::soffset_t>(bytes_, table);
        const auto entry = [&](std::size_t at) {
            return flat::numberAt<flatbuffers::voffset_t>(bytes_, vtable + at);
        };
        return field < entry(0) && entry(field) != 0 ? follow(table + entry(field)) : 0;
    }

    Bytes bytes_;
    std::vector<Bytes> weights_;
};

void freezeAroundWeights(Bytes bytes, const std::function<void(WeightFinder&)>& find) {
    WeightFinder finder(bytes);
    try {
        find(finder);
    } catch (const FormatError&) {
        // The verifier will say what is wrong.
        return freeze(bytes);
    }
    finder.freezeRest();
}

}  // namespace

void freezeBundleTables(Bytes bundle) {
    freezeAroundWeights(bundle,
                        [](WeightFinder& finder) { finder.addBytes(finder.root(), bpte::Root::VT_PROGRAM); });
}

void freezeProgramTables(Bytes structure) {
    freezeAroundWeights(structure, [](WeightFinder& finder) {
        finder.addInlineData(pte::Root::VT_INLINE_CONSTANTS);
        finder.addInlineData(pte::Root::VT_INLINE_BLOBS);
    });
}

}  // namespace etscope
