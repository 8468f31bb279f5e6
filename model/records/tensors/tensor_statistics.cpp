#include "model/records/tensors/tensor_statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/records/tensors/tensor_reader.h"

namespace etscope {
namespace {

std::optional<double> unlessNan(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

}  // namespace

TensorStatistics statisticsOf(const RawTensor& tensor) {
    TensorStatistics statistics;
    double min = std::numeric_limits<double>::infinity();
    double max = -min;
    double sum = 0;
    double finite = 0;
    for (TensorReader reader(tensor); !reader.done();) {
        const double value = reader.next();
        if (std::isfinite(value)) {
            min = std::min(min, value);
            max = std::max(max, value);
            sum += value;
            ++finite;
        } else {
            ++statistics.nonFinite;
            statistics.nans += std::isnan(value) ? 1 : 0;
        }
    }
    return finite == 0 ? statistics
                       : TensorStatistics{min, max, sum / finite, statistics.nonFinite, statistics.nans};
}

ValueHistogram histogramOf(const RawTensor& tensor, std::size_t mostBins) {
    const TensorStatistics statistics = statisticsOf(tensor);
    if (!statistics.min || !statistics.max || !std::isfinite(*statistics.max - *statistics.min)) {
        return {};
    }
    const double range = *statistics.max - *statistics.min;
    auto bins = static_cast<double>(mostBins);
    ValueHistogram histogram{*statistics.min, range / bins};
    if (!isFloatingPoint(tensor.dtype) || histogram.binWidth == 0) {
        histogram = {*statistics.min - 0.5, std::ceil((range + 1) / bins)};
        bins = std::ceil((range + 1) / histogram.binWidth);
    }
    histogram.counts.resize(static_cast<std::size_t>(bins));
    for (TensorReader reader(tensor); !reader.done();) {
        if (const double value = reader.next(); std::isfinite(value)) {
            ++histogram.counts[static_cast<std::size_t>(
                std::min((value - histogram.start) / histogram.binWidth, bins - 1))];
        }
    }
    return histogram;
}

void Difference::add(const RawTensor& reference, const RawTensor& actual, IntegerScale ofReference,
                     IntegerScale ofActual) {
    TensorReader actuals(actual);
    for (TensorReader references(reference); !references.done();) {
        const double wanted = ofReference.realOf(references.next());
        const double got = ofActual.realOf(actuals.next());
        ++count_;
        // A mask holds the same infinities on both sides, which is no error.
        if (std::isinf(wanted) && wanted == got) {
            continue;
        }
        referenceSquares_ += wanted * wanted;
        actualSquares_ += got * got;
        errorSquares_ += (wanted - got) * (wanted - got);
        products_ += wanted * got;
    }
}

std::optional<double> Difference::mse() const {
    return count_ > 0 ? unlessNan(errorSquares_ / count_) : std::nullopt;
}

std::optional<double> Difference::snrDecibels() const {
    if (errorSquares_ == 0) {
        return count_ > 0 ? std::optional(std::numeric_limits<double>::infinity()) : std::nullopt;
    }
    return unlessNan(10 * std::log10(referenceSquares_ / errorSquares_));
}

std::optional<double> Difference::cosine() const {
    const double lengths = std::sqrt(referenceSquares_) * std::sqrt(actualSquares_);
    return lengths > 0 ? unlessNan(std::clamp(products_ / lengths, -1.0, 1.0)) : std::nullopt;
}

}  // namespace etscope
