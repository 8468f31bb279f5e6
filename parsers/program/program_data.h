#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

#include "model/records/program.h"
#include "parsers/memory_budget.h"
#include "schemas/program_generated.h"

namespace etscope {

/// Finds where a .pte keeps constants, blobs and named data, without reading them, and lists each once.
class ProgramData {
public:
    /// Verifies `program.pte`, sets `program.structure`, and from then on adds to `program.items`.
    ProgramData(Program& program, MemoryBudget& budget);

    const pte::Root& root() const { return *root_; }

    /// The item that holds a constant's values, or a state's initial ones.
    std::size_t tensorItem(const pte::Tensor& tensor, std::int64_t bytes);
    Bytes blob(const pte::Delegate& delegate);

private:
    Bytes segment(std::uint32_t index) const;
    Bytes segmentFrom(const pte::SegmentParts& parts, std::uint32_t index) const;
    std::size_t add(StoredItem::Kind kind, std::string_view name, Bytes bytes);

    Program& program_;
    MemoryBudget& budget_;
    const pte::Root* root_ = nullptr;
    std::optional<std::uint64_t> segmentBase_;
    std::map<std::tuple<StoredItem::Kind, const std::uint8_t*, std::size_t>, std::size_t> itemByPlace_;
};

}  // namespace etscope
