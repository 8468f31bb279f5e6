// All in float64. Each tensor given must be decodable.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/records/tensors/raw_tensor.h"

namespace etscope {

struct TensorStatistics {
    /// Of the finite values; absent when there is none.
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> mean;
    std::int64_t nonFinite = 0;
    std::int64_t nans = 0;

    bool operator==(const TensorStatistics&) const = default;
};

TensorStatistics statisticsOf(const RawTensor& tensor);

/// Of the finite values. Integers get bins of a whole width, so that none is fuller by chance.
struct ValueHistogram {
    double start = 0;
    double binWidth = 0;
    std::vector<std::int64_t> counts;
};

ValueHistogram histogramOf(const RawTensor& tensor, std::size_t mostBins);

/// How integers stand for real numbers. By default they stand for themselves.
struct IntegerScale {
    double scale = 1;
    double zeroPoint = 0;

    double realOf(double integer) const { return (integer - zeroPoint) * scale; }
};

/// How far values lie from their references, over any number of pairs of tensors.
class Difference {
public:
    /// They must have as many elements.
    void add(const RawTensor& reference, const RawTensor& actual, IntegerScale ofReference = {},
             IntegerScale ofActual = {});

    // Each is absent where it is not defined: with no values, or with a NaN among them.
    std::optional<double> mse() const;
    /// Infinite when the two are equal.
    std::optional<double> snrDecibels() const;
    std::optional<double> cosine() const;

private:
    double count_ = 0;
    double referenceSquares_ = 0;
    double actualSquares_ = 0;
    double errorSquares_ = 0;
    double products_ = 0;
};

}  // namespace etscope
