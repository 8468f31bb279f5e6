// The maps from a method's instructions to debug handles.
#pragma once

#include <map>
#include <string>

#include "model/records/export_record.h"
#include "parsers/memory_budget.h"
#include "parsers/record/json.h"

namespace etscope {

/// Adds methods in the order in which they are first named. Throws FormatError or simdjson_error.
class RecordedMethods {
public:
    RecordedMethods(ExportRecord& record, MemoryBudget& budget) : record_(record), budget_(budget) {}

    bool contains(std::string_view name) const { return positions_.contains(name); }
    /// Adds the method if it is new.
    RecordedMethod& named(std::string_view name);

    void readHandleMap(json::Value map);
    void readDelegateMap(json::Value map);

private:
    template <typename Visitor>
    void forInstructions(json::Value map, const Visitor& visit);

    ExportRecord& record_;
    MemoryBudget& budget_;
    std::map<std::string, std::size_t, std::less<>> positions_;
};

}  // namespace etscope
