#include "model/queries/weights/stored_weights.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/queries/contents/stored_rows.h"

namespace etscope {
namespace {

StoredWeights readStoredWeights(const Profile& profile) {
    const auto require = [](bool holds) {
        if (!holds) {
            throw FormatError("its table et_weight contradicts the other tables");
        }
    };
    StoredWeights weights;
    for (Statement row = selectFrom<WeightRow>(profile.database(), "ORDER BY weight_id"); row.next();) {
        WeightId id;
        StoredWeight weight;
        row.read(id, static_cast<WeightRow&>(weight));
        require(id == weights.nextId() && (!weight.sameAs || weights.contains(*weight.sameAs)));
        weight.bytes = plausibleBytes(weight.bytes);
        weights.add(std::move(weight));
    }
    for (WeightUseRow& use : storedRows<WeightUseRow>(profile)) {
        require(weights.contains(use.weight));
        weights[use.weight].uses.push_back(std::move(use));
    }
    return weights;
}

}  // namespace

std::int64_t plausibleBytes(std::int64_t bytes) {
    return std::clamp<std::int64_t>(bytes, 0, std::int64_t{1} << 40);
}

const WeightUseRow& StoredWeight::mainUse() const {
    static const WeightUseRow unused;
    const auto named = std::ranges::find_if(uses, [](const WeightUseRow& use) { return !use.name.empty(); });
    return named != uses.end() ? *named : uses.empty() ? unused : uses.front();
}

const StoredWeights& storedWeights(const Profile& profile) {
    auto& kept = profile.cache<std::optional<StoredWeights>>();
    if (!kept) {
        kept = readStoredWeights(profile);
    }
    return *kept;
}

std::string weightTitle(const WeightUseRow& use) {
    // Export numbers what it has quantised, lifted or folded: `_frozen_param3`.
    const bool isNamed = !use.name.empty() && (!use.name.starts_with('_') || use.module.empty());
    if (isNamed && use.role != WeightRole::Scales) {
        return use.name;
    }
    const std::string& owner = isNamed ? use.name : use.module;
    return fmt::format("{}{}{}", nameOf(use.role), owner.empty() ? "" : " of ", owner);
}

std::int64_t modelBytes(const Profile& profile) {
    std::int64_t total = 0;
    for (const FilePart& part : storedRows<FilePart>(profile)) {
        total += plausibleBytes(part.bytes);
    }
    for (const StoredWeight& weight : storedWeights(profile)) {
        total += weight.part == kExternalPart ? weight.bytes : 0;
    }
    return total;
}

}  // namespace etscope
