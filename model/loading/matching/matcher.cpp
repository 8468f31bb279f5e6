#include "model/loading/matching/matcher.h"

#include <algorithm>
#include <limits>

#include "model/loading/matching/instruction_fit.h"

namespace etscope {
namespace {

std::vector<InnerEvent> innerEvents(const Trace& trace, const TracePattern& pattern, const Call& call) {
    std::vector<InnerEvent> events;
    for (const std::size_t position : call.inner) {
        const auto metadata = pattern.pattern.metadata.find(position);
        events.push_back({&trace.keyAt(pattern, position), metadata == pattern.pattern.metadata.end()
                                                               ? std::string_view()
                                                               : metadata->second});
    }
    return events;
}

/// Whether the events are plainly another backend's than the one that the export names.
bool isForeign(const BackendSet& backends, const Backend& named, const Partition& partition,
               std::span<const InnerEvent> events) {
    const Backend* writer = backends.recognising(events);
    if (writer == nullptr || writer == &named) {
        return false;
    }
    return std::ranges::all_of(events, [&](const InnerEvent& event) {
        const bool mapped =
            partition.recorded != nullptr && partition.recorded->delegateMap.contains(event.key->delegateId);
        return !mapped && !named.recognises(event) && writer->recognises(event);
    });
}

}  // namespace

Matcher::Matcher(const Trace& trace, std::vector<ExportedMethod> methods, const BackendSet& backends,
                 const Progress& progress)
    : trace_(trace), backends_(backends) {
    methods_.add({});
    for (ExportedMethod& method : methods) {
        index_.add(methods_.nextId(), method);
        methods_.add(std::move(method));
    }
    for (const TracePattern& pattern : trace.patterns) {
        progress.report("Matching runs to methods",
                        static_cast<double>(fits_.size()) / static_cast<double>(trace.patterns.size()));
        const bool ran = pattern.kind == BlockKind::Run || pattern.kind == BlockKind::Failed;
        fits_.add(ran ? match(pattern) : MethodFit{});
    }
}

bool Matcher::nothingFits() const {
    bool compared = false;
    for (const PatternId id : trace_.patterns.ids()) {
        if (trace_.patterns[id].kind == BlockKind::Run && !trace_.patterns[id].outline.calls.empty()) {
            if (!fits_[id].fitting.empty()) {
                return false;
            }
            compared = true;
        }
    }
    return compared;
}

MethodFit Matcher::match(const TracePattern& run) {
    MethodFit fit;
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    for (const CandidateId method : index_.candidatesFor(trace_, run)) {
        const std::optional<std::int64_t> cost = misfit(method, run);
        if (!cost) {
            continue;
        }
        fit.fitting.push_back(method);
        if (*cost < lowest) {
            lowest = *cost;
            fit.best.clear();
        }
        if (*cost == lowest) {
            fit.best.push_back(method);
        }
    }
    return fit;
}

std::optional<std::int64_t> Matcher::misfit(CandidateId method, const TracePattern& run) {
    std::optional<std::int64_t> cost = instructionMisfit(trace_, run, methods_[method]);
    std::int64_t compared = 0;
    std::int64_t unpaired = 0;
    for (auto call = run.outline.calls.begin(); cost && call != run.outline.calls.end(); ++call) {
        if (!call->inner.empty()) {
            const Alignment& alignment = read(method, run, *call).alignment;
            cost = alignment.fits ? std::optional(*cost + alignment.cost) : std::nullopt;
            compared += alignment.compared;
            unpaired += alignment.unpaired;
        }
    }
    return tooManyUnpaired(unpaired, compared) ? std::nullopt : cost;
}

const CallReading& Matcher::read(CandidateId method, const TracePattern& pattern, const Call& call) {
    const auto [reading, isNew] = readings_.try_emplace({method, Trace::eventsOf(pattern, call)});
    if (isNew) {
        reading->second = align(methods_[method], pattern, call);
    }
    return reading->second;
}

CallReading Matcher::align(const ExportedMethod& method, const TracePattern& pattern,
                           const Call& call) const {
    CallReading reading{.backend = std::string(method.backendOf(call.instruction))};
    const std::vector<InnerEvent> events = innerEvents(trace_, pattern, call);
    if (events.empty()) {
        return reading;
    }
    if (reading.backend.empty()) {
        const Backend* writer = backends_.recognising(events);
        reading.backend = writer != nullptr ? writer->id() : "";
    }
    const Backend& backend = backends_.serving(reading.backend);
    const Partition partition = method.partition(call.instruction);
    reading.alignment = backend.align(partition, events);
    reading.alignment.fits = reading.alignment.fits && !isForeign(backends_, backend, partition, events);
    return reading;
}

}  // namespace etscope
