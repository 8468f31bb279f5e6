#include "model/loading/weights/sampled_copies.h"

#include <algorithm>

namespace etscope {
namespace {

constexpr std::size_t kSampleStretches = 16;
constexpr std::size_t kStretchBytes = 512;

/// All of a small weight, and of a large one stretches from its first byte to its last.
std::string sampleOfWeight(Bytes bytes) {
    if (bytes.size() <= kSampleStretches * kStretchBytes) {
        return std::string(asText(bytes));
    }
    std::string sample;
    for (std::size_t stretch = 0; stretch < kSampleStretches; ++stretch) {
        sample += asText(bytes).substr((bytes.size() - kStretchBytes) * stretch / (kSampleStretches - 1),
                                       kStretchBytes);
    }
    return sample;
}

/// The exporter merges what is equal within one part of one file, but nothing inside blobs.
bool mayHoldCopies(const IdVector<WeightId, WeightRow>& rows, const std::vector<WeightId>& ofOneSize) {
    const WeightRow& first = rows[ofOneSize.front()];
    return ofOneSize.size() > 1 && std::ranges::any_of(ofOneSize, [&](WeightId id) {
               return rows[id].fileNumber != first.fileNumber || rows[id].part != first.part ||
                      rows[id].part.starts_with("delegate blobs");
           });
}

}  // namespace

void findSampledCopies(WeightPlaces& places, const Progress& progress) {
    IdVector<WeightId, WeightRow>& rows = places.rows();
    std::map<std::int64_t, std::vector<WeightId>> bySize;
    for (const WeightId id : rows.ids()) {
        if (rows[id].fileNumber && rows[id].bytes >= kSmallestCopy) {
            bySize[rows[id].bytes].push_back(id);
        }
    }
    for (const auto& [size, ids] : bySize) {
        if (!mayHoldCopies(rows, ids)) {
            continue;
        }
        // One page of each tells nearly all of them apart.
        std::map<std::string, std::vector<WeightId>> byStart;
        for (const WeightId id : ids) {
            progress.stopIfCancelled();
            byStart[std::string(asText(places.bytesOf(rows[id]).first(kStretchBytes)))].push_back(id);
        }
        for (const auto& [start, alike] : byStart) {
            if (!mayHoldCopies(rows, alike)) {
                continue;
            }
            std::map<std::string, WeightId> originals;
            for (const WeightId id : alike) {
                progress.stopIfCancelled();
                WeightRow& row = rows[id];
                const auto [original, isNew] = originals.try_emplace(sampleOfWeight(places.bytesOf(row)), id);
                if (!isNew) {
                    row.sameAs = original->second;
                    row.sampledBytes = std::ssize(original->first);
                    row.equal = row.sampledBytes == row.bytes ? std::optional(true) : std::nullopt;
                }
            }
        }
    }
}

}  // namespace etscope
