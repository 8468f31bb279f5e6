#include "model/exports/chrome_trace.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "model/base/text/escape.h"
#include "model/display/timeline/placement.h"
#include "model/queries/time/workload.h"

namespace etscope {
namespace {

/// A viewer needs the slices of one thread to nest, so one that straddles another goes to a further thread.
class NestedThreads {
public:
    static constexpr std::size_t kMost = 16;

    /// Spans must come by start, and the longer first.
    std::size_t place(Span span) {
        for (std::size_t thread = 0;; ++thread) {
            std::vector<Ticks>& ends = openEnds_[thread];
            while (!ends.empty() && ends.back() <= span.start && ends.back() < span.end()) {
                ends.pop_back();
            }
            if (ends.empty() || span.end() <= ends.back() || thread + 1 == kMost) {
                ends.push_back(span.end());
                return thread;
            }
        }
    }

private:
    std::array<std::vector<Ticks>, kMost> openEnds_;
};

std::string siteFields(const Catalog& catalog, const SiteInfo& site) {
    std::string args;
    const auto add = [&](std::string_view key, const std::string& json) {
        args += fmt::format("{}\"{}\":{}", args.empty() ? "" : ",", key, json);
    };
    const auto addText = [&](std::string_view key, std::string_view text) {
        if (!text.empty()) {
            add(key, jsonString(text));
        }
    };
    if (site.instruction) {
        add("instruction", std::to_string(site.instruction->value()));
    }
    addText("backend", site.backend);
    if (const std::optional<OperatorId> id = site.ownOperator()) {
        const OperatorInfo& op = catalog.operators[*id];
        add("module", jsonString(catalog.modules[op.module].path));
        addText("attribution", nameOf(op.attribution));
        addText("shapes", op.shapes);
        addText("duration", op.estimated ? "estimated" : "");
    }
    addText("start", site.placement == Placement::Measured ? "" : "estimated");
    return fmt::format(R"("name":{},"cat":"{}","args":{{{}}})", jsonString(site.label), nameOf(site.role),
                       args);
}

std::string blockFields(const Block& block) {
    std::string name = block.kind == BlockKind::Other ? block.name : block.label;
    if (block.kind == BlockKind::Load) {
        name = name.empty() ? "load" : "load " + name;
    } else if (block.kind == BlockKind::Failed) {
        name += " (failed)";
    } else if (block.kind == BlockKind::WarmUp) {
        name += " (warm-up)";
    }
    return fmt::format(R"("name":{},"cat":"{}","args":{{"block":{}}})", jsonString(name), nameOf(block.kind),
                       block.id.value());
}

class TraceWriter {
public:
    TraceWriter(const Profile& profile, std::ostream& out)
        : profile_(profile), out_(out), fields_(profile.catalog().sites.size()) {
        out_ << R"({"displayTimeUnit":"ns","traceEvents":[)" << '\n'
             << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"ExecuTorch)"
             << (countsCycles() ? " (1 us stands for 1 cycle)" : "") << "\"}}";
    }

    void add(const Block& block) {
        PlacedBlock placed = placeBlock(profile_, block);
        std::ranges::stable_sort(placed.slices, [](const Slice& a, const Slice& b) {
            return a.span.start != b.span.start ? a.span.start < b.span.start : a.span.length > b.span.length;
        });
        NestedThreads operators;
        NestedThreads phases;
        writeSlice(block, placed.whole, operators.place(placed.whole), blockFields(block));
        for (const Slice& slice : placed.slices) {
            std::string& fields = fields_[slice.site];
            if (fields.empty()) {
                fields = siteFields(profile_.catalog(), profile_.catalog().sites[slice.site]);
            }
            // What began before the run cannot lie within it.
            const std::size_t thread = slice.lane == Lane::Phase || slice.span.start < placed.whole.start
                                           ? NestedThreads::kMost + phases.place(slice.span)
                                           : operators.place(slice.span);
            writeSlice(block, slice.span, thread, fields);
        }
    }

    void finish() {
        for (const std::size_t thread : threads_) {
            out_ << fmt::format(
                ",\n"
                R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}{}"}}}})",
                thread + 1, thread < NestedThreads::kMost ? "Runs" : "Phases",
                thread % NestedThreads::kMost == 0 ? "" : " (overlapping)");
        }
        out_ << "\n]}\n";
    }

private:
    bool countsCycles() const { return !profile_.timeScale().canConvertTo(TimeUnit::Nanoseconds); }

    /// Whole, as viewers keep them. Both ends of a slice are rounded alike, so nested ones stay nested.
    double nanoseconds(Ticks time) const {
        return countsCycles()
                   ? fractional(time).count * 1000
                   : std::round(profile_.timeScale().convert(fractional(time), TimeUnit::Nanoseconds));
    }

    void writeSlice(const Block& block, Span span, std::size_t thread, const std::string& fields) {
        const double start = nanoseconds(block.start + span.start);
        const double end = nanoseconds(block.start + span.end());
        threads_.insert(thread);
        out_ << fmt::format(
            ",\n"
            R"({{"ph":"X","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f},{}}})",
            thread + 1, start / 1000, (end - start) / 1000, fields);
    }

    const Profile& profile_;
    std::ostream& out_;
    IdVector<SiteId, std::string> fields_;
    std::set<std::size_t> threads_;
};

}  // namespace

void writeTrace(const Profile& profile, const Filter& filter, const Progress& progress, std::ostream& out) {
    const std::vector<BlockId> blocks = chosenBlocksAndWarmUp(profile, filter);
    if (blocks.empty()) {
        throw Error("there are no runs to trace; open an ETDump, or choose more runs");
    }
    TraceWriter writer(profile, out);
    for (std::size_t i = 0; i < blocks.size() && out; ++i) {
        progress.report("Writing the trace", static_cast<double>(i) / static_cast<double>(blocks.size()));
        writer.add(profile.blocks()[blocks[i]]);
    }
    writer.finish();
}

}  // namespace etscope
