#pragma once

#include <span>

#include "model/records/backend.h"
#include "parsers/backends/common/partition_index.h"

namespace etscope {

/// A backend whose events need no lining up: each one, or the record's map, says what it is.
/// Named events that it does not recognise are phases.
class EventwiseBackend : public Backend {
public:
    Alignment align(const Partition& partition, std::span<const InnerEvent> events) const override;

protected:
    virtual InnerLabel label(const PartitionIndex& partition, const InnerEvent& event) const = 0;
    /// Whether this backend can have written these events.
    virtual bool accepts(std::span<const InnerEvent> events) const;
};

/// The handles that the delegate map lists under the event's id, with their nodes' operators and shapes.
InnerLabel labelThroughMap(const PartitionIndex& partition, const InnerEvent& event);

}  // namespace etscope
