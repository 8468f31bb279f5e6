#include "model/base/statistics.h"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>

namespace etscope {

Ticks sum(std::span<const Ticks> samples) {
    return std::accumulate(samples.begin(), samples.end(), Ticks{});
}

FractionalTicks mean(std::span<const Ticks> samples) {
    return {fractional(sum(samples)).count / static_cast<double>(samples.size())};
}

namespace {

double rankOf(std::span<const Ticks> samples, double percent) {
    return static_cast<double>(samples.size() - 1) * percent / 100;
}

FractionalTicks selectRank(std::span<Ticks> samples, double rank) {
    const auto shorter = [](Ticks a, Ticks b) { return a.count < b.count; };
    const auto below = samples.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(samples.begin(), below, samples.end(), shorter);
    const double weight = rank - static_cast<double>(below - samples.begin());
    const double low = fractional(*below).count;
    if (weight == 0) {
        return {low};
    }
    const double high = fractional(*std::min_element(below + 1, samples.end(), shorter)).count;
    return {low + (high - low) * weight};
}

/// Guesses from a few samples between which values the rank lies, and selects only among those. That spares
/// most of a selection's mispredicted branches, which are most of what another choice of runs costs in the
/// window. Absent when the guess was wrong.
std::optional<FractionalTicks> selectNearGuess(std::span<const Ticks> samples, double rank) {
    constexpr std::size_t kProbes = 256;
    constexpr std::size_t kMargin = 20;
    std::array<std::int64_t, kProbes> probes{};
    for (std::size_t i = 0; i < kProbes; ++i) {
        probes[i] = samples[i * samples.size() / kProbes].count;
    }
    std::sort(probes.begin(), probes.end());
    const std::size_t guess = static_cast<std::size_t>(rank) * kProbes / samples.size();
    const std::int64_t low =
        guess < kMargin ? std::numeric_limits<std::int64_t>::min() : probes[guess - kMargin];
    const std::int64_t high =
        guess + kMargin >= kProbes ? std::numeric_limits<std::int64_t>::max() : probes[guess + kMargin];

    // Left unfilled, so that only the part in use is ever touched.
    const std::unique_ptr<std::int64_t[]> between(new std::int64_t[samples.size()]);
    std::size_t kept = 0;
    std::size_t lower = 0;
    for (const Ticks sample : samples) {
        between[kept] = sample.count;
        const auto isLower = static_cast<std::size_t>(sample.count < low);
        kept += static_cast<std::size_t>(sample.count <= high) - isLower;
        lower += isLower;
    }
    if (rank < static_cast<double>(lower) || rank + 1 > static_cast<double>(lower + kept)) {
        return std::nullopt;
    }
    std::vector<Ticks> candidates(kept);
    std::transform(between.get(), between.get() + kept, candidates.begin(),
                   [](std::int64_t count) { return Ticks{count}; });
    return selectRank(candidates, rank - static_cast<double>(lower));
}

}  // namespace

FractionalTicks percentileInPlace(std::span<Ticks> samples, double percent) {
    return selectRank(samples, rankOf(samples, percent));
}

FractionalTicks percentile(std::span<const Ticks> samples, double percent) {
    constexpr std::size_t kManySamples = 1500;
    if (samples.size() >= kManySamples) {
        if (const std::optional<FractionalTicks> found = selectNearGuess(samples, rankOf(samples, percent))) {
            return *found;
        }
    }
    std::vector<Ticks> copy(samples.begin(), samples.end());
    return percentileInPlace(copy, percent);
}

FractionalTicks median(std::span<const Ticks> samples) {
    return percentile(samples, 50);
}

}  // namespace etscope
