#include "model/queries/weights/weight_copies.h"

#include <algorithm>

namespace etscope {
namespace {

/// What a comparison found stays true of the files as they were opened.
struct WholeComparisons {
    std::map<WeightId, bool> equal;
};

bool haveOneName(const StoredWeight& a, const StoredWeight& b) {
    const WeightUseRow& named = a.mainUse();
    return !named.name.empty() && std::ranges::any_of(b.uses, [&](const WeightUseRow& use) {
        return use.method == named.method && use.name == named.name;
    });
}

/// `step` gets the length of each piece that agrees.
bool agreeThroughout(Bytes a, Bytes b, const std::function<void(std::size_t)>& step) {
    constexpr std::size_t kPieceBytes = std::size_t{4} << 20;
    for (std::size_t done = 0; done < a.size(); done += kPieceBytes) {
        const std::string_view piece = asText(a).substr(done, kPieceBytes);
        if (piece != asText(b).substr(done, kPieceBytes)) {
            return false;
        }
        step(piece.size());
    }
    return true;
}

Bytes weightWithin(Bytes file, const WeightRow& weight) {
    if (weight.offset + weight.bytes > std::ssize(file)) {
        throw Error(weight.file + " has become shorter");
    }
    return file.subspan(static_cast<std::size_t>(weight.offset), static_cast<std::size_t>(weight.bytes));
}

}  // namespace

std::vector<WeightCopy> weightCopies(const Profile& profile) {
    const StoredWeights& weights = storedWeights(profile);
    std::vector<WeightCopy> copies;
    std::map<std::pair<std::string_view, std::string_view>, WeightId> byName;
    for (const WeightId id : weights.ids()) {
        const WeightUseRow& use = weights[id].mainUse();
        if (const std::optional<WeightId> original = weights[id].sameAs) {
            copies.push_back({id, *original, haveOneName(weights[id], weights[*original]), true});
        } else if (!use.name.empty() && use.role == WeightRole::Weight &&
                   weights[id].bytes >= kSmallestCopy) {
            if (const auto [first, isNew] = byName.try_emplace({use.method, use.name}, id); !isNew) {
                copies.push_back({id, first->second, true, false});
            }
        }
    }
    std::ranges::stable_sort(copies, {}, [&](const WeightCopy& found) { return -weights[found.copy].bytes; });
    return copies;
}

std::map<WeightId, bool> compareWholeWeights(const Profile& profile, const Progress& progress) {
    const StoredWeights& weights = storedWeights(profile);
    std::map<WeightId, bool>& equal = profile.cache<WholeComparisons>().equal;
    std::map<std::pair<int, int>, std::vector<WeightId>> byFiles;
    double total = 0;
    for (const WeightId id : weights.ids()) {
        const StoredWeight& weight = weights[id];
        if (weight.equal) {
            equal[id] = *weight.equal;
        } else if (weight.sameAs && !equal.contains(id) && !profile.weightFiles().empty()) {
            byFiles[{*weight.fileNumber, *weights[*weight.sameAs].fileNumber}].push_back(id);
            total += static_cast<double>(weight.bytes);
        }
    }
    double done = 0;
    const auto step = [&](std::size_t bytes) {
        done += static_cast<double>(bytes);
        progress.report("Comparing weights", done / total);
    };
    for (const auto& pair : byFiles) {
        std::map<WeightId, bool> found;
        const auto compare = [&](Bytes copies, Bytes originals) {
            for (const WeightId id : pair.second) {
                found[id] = agreeThroughout(weightWithin(copies, weights[id]),
                                            weightWithin(originals, weights[*weights[id].sameAs]), step);
            }
        };
        try {
            profile.weightFiles().at(pair.first.first)(
                [&](Bytes copies) {
                    profile.weightFiles().at(pair.first.second)(
                        [&](Bytes originals) { compare(copies, originals); }, progress);
                },
                progress);
            equal.merge(found);
        } catch (const Error&) {
            // Exporting the model again must not keep anyone from saving what is still open.
            progress.stopIfCancelled();
        }
    }
    return equal;
}

}  // namespace etscope
