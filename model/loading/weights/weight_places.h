// Where the bytes of each weight lie. An exporter stores equal weights once, so many uses may share a place.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <tuple>

#include "model/records/bundle.h"
#include "model/store/tables/weight_rows.h"

namespace etscope {

/// It points into the bundle.
class WeightPlaces {
public:
    /// Starts with the program's constants, initial state and named data, and all that the .ptd files hold.
    explicit WeightPlaces(const Bundle& bundle);

    /// Each of these adds the place if it is new. `item` is a position in Program::items.
    WeightId ofItem(std::size_t item);
    WeightId ofKey(std::string_view key, std::int64_t bytes);
    WeightId inBlob(Bytes bytes, std::string_view backend);

    /// Absent for bytes that are no weight.
    std::optional<WeightId> find(int fileNumber, std::int64_t offset, std::int64_t bytes) const;
    /// Absent unless something needs this key and no open file has it.
    std::optional<WeightId> findMissing(std::string_view key) const;

    IdVector<WeightId, WeightRow>& rows() { return rows_; }
    /// The weight must be in an open file.
    Bytes bytesOf(const WeightRow& weight) const;

private:
    WeightId add(WeightRow row);
    WeightId inProgram(Bytes bytes, std::string part, std::string key);

    const Bundle& bundle_;
    IdVector<WeightId, WeightRow> rows_;
    std::map<std::tuple<int, std::int64_t, std::int64_t>, WeightId> byPlace_;
    std::multimap<std::string_view, WeightId> external_;
    std::map<std::string, WeightId, std::less<>> missing_;
};

}  // namespace etscope
