// What the model needs to know about a delegate backend. Each one is a file in parsers/backends.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"
#include "model/records/blob_weights.h"
#include "model/records/compile_spec.h"
#include "model/records/dump.h"
#include "model/records/export_record.h"
#include "model/records/graph/blob_graph.h"

namespace etscope {

/// One delegate call, as far as the export's files describe it. All of it may be missing.
struct Partition {
    /// From the program.
    Bytes blob;
    /// From the program: some argument's size varies between runs, so the blob's sizes are bounds.
    bool dynamic = false;
    /// From the record: the call's handles and map, its method's graph, and in graph order the nodes that
    /// carry those handles. A handle that several instructions share brings all of its nodes.
    const RecordedInstruction* recorded = nullptr;
    const Graph* graph = nullptr;
    std::vector<NodeId> nodes;
};

/// An event that a backend logged within one call.
struct InnerEvent {
    const EventKey* key = nullptr;
    std::string_view metadata;
};

enum class InnerRole {
    /// One operator's time. Such events do not overlap, and are taken out of their call's time.
    Time,
    /// A stage that overlaps other events. Listed, never summed.
    Phase,
    /// A value that is not time on the host's scale.
    Counter,
};

/// How far an event's start can be trusted on the timeline.
enum class Placement {
    /// Read from the host's clock.
    Measured,
    /// Lengths and gaps are real, but the clock has another origin: a GPU's.
    OwnClock,
    /// The backend laid its events end to end.
    Invented,
    /// It has no place in time.
    None,
};

enum class CounterUnit { Cycles, Microseconds, Bytes, Count };

/// What a phase is spent on, so that a call can show accelerator time against the rest.
enum class PhaseKind { Enclosing, Accelerator, Copy, Setup };

/// What a backend knows about one of its events.
struct InnerLabel {
    InnerRole role = InnerRole::Time;
    Placement placement = Placement::Measured;
    /// A readable name that is the same for all events of one type: `Convolution (NHWC, F32) IGEMM`.
    std::string op;
    /// The nodes that it ran. When it may be one of several, all of them: their common module is charged.
    std::vector<DebugHandle> handles;
    /// The handles come from lining up sequences, not from a map.
    bool inferred = false;
    /// The backend added this work itself: a layout transpose, a staging copy.
    bool inserted = false;
    /// The time is the backend's estimate, not a measurement.
    bool estimated = false;
    /// The fraction of the call that the estimate gives it, which is the same in every run.
    std::optional<double> estimatedShare;
    std::vector<TensorType> inputs;
    std::vector<TensorType> outputs;
    /// A few words for the user: the shader, the compute unit, why there is no module.
    std::string note;

    PhaseKind phaseKind = PhaseKind::Enclosing;
    CounterUnit counterUnit = CounterUnit::Count;
    /// A counter for one operator, whose share of the call's other such counters means something.
    bool perOperator = false;
};

struct Alignment {
    /// One per event, in order, whether or not they fit.
    std::vector<InnerLabel> labels;
    /// False when these events cannot have come from this partition.
    bool fits = true;
    /// Among the methods that fit a run, the one with the lowest total wins.
    std::int64_t cost = 0;
    /// How many events or nodes were compared, and how many of them nothing explains. A short call says
    /// too little to be refused alone, so these are also summed over a method's calls.
    std::int64_t compared = 0;
    std::int64_t unpaired = 0;
};

/// Whether over a quarter is unpaired.
constexpr bool tooManyUnpaired(std::int64_t unpaired, std::int64_t compared) {
    return unpaired * 4 > compared;
}

class Backend {
public:
    virtual ~Backend() = default;

    /// As in programs and records: `XnnpackBackend`. Empty for the stand-in for unknown backends.
    virtual std::string_view id() const = 0;
    /// Whether it serves the calls that a program or record labels `backendId`.
    virtual bool serves(std::string_view backendId) const { return backendId == id(); }
    /// Whether the event has a form that only this backend writes.
    virtual bool recognises(const InnerEvent& event) const = 0;
    /// Labels the events of one call, given in stored order. A blob that cannot be read counts as missing.
    virtual Alignment align(const Partition& partition, std::span<const InnerEvent> events) const = 0;
    /// Why the blob and the record cannot come from one export: a handle outside the call's list, or a
    /// static output shape that no node with that handle has (a widened layer). Empty when they can.
    virtual std::string contradiction(const Partition& /*partition*/) const { return {}; }
    /// The operators in the call's blob. Absent unless it can read all of them.
    virtual std::optional<BlobGraph> graphOf(const Partition& /*partition*/) const { return std::nullopt; }
    /// The blob's operators that have weights, in order. Absent if the blob cannot be read.
    virtual std::optional<std::vector<BlobLayer>> layers(const Partition& /*partition*/) const { return {}; }
    /// Whether the events that it logged point to a microcontroller, whose ticks are seldom nanoseconds.
    virtual bool suggestsMicrocontroller(std::span<const std::string_view> /*events*/) const { return false; }
    /// One of its options as readable text: `soc_model=SM8650`.
    virtual std::string describe(const CompileSpec& spec) const { return formatCompileSpec(spec); }
    /// One sentence on what its times mean and what it cannot show, for the Delegates page.
    virtual std::string_view caveat() const { return {}; }
};

struct BackendSet {
    std::vector<std::unique_ptr<const Backend>> known;
    /// Serves every other backend, through the record's delegate map.
    std::unique_ptr<const Backend> fallback;

    const Backend& serving(std::string_view backendId) const;
    /// The backend that wrote these events, judged by their form. Null when none recognises any.
    const Backend* recognising(std::span<const InnerEvent> events) const;
};

}  // namespace etscope
