#include "model/loading/labels/pattern_labels.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/escape.h"
#include "model/loading/labels/common_sequence.h"
#include "model/loading/labels/site_labeller.h"
#include "model/loading/labels/unnamed_methods.h"

namespace etscope {
namespace {

std::string groupName(std::vector<std::string> names) {
    std::ranges::sort(names);
    return fmt::format("{}", fmt::join(names, "|"));
}

/// Where operators are timed inside a call, its own row is only what is left of it.
void nameRestsOfCalls(Catalog& catalog) {
    std::set<std::pair<MethodId, std::optional<InstructionId>>> opened;
    for (const OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::DelegateOp) {
            opened.emplace(op.method, op.instruction);
        }
    }
    for (OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::Delegate && opened.contains({op.method, op.instruction})) {
            op.op = "rest of delegate call";
            op.note = "The time between the operators that the backend timed: set-up, and its own logging.";
        }
    }
}

class PatternLabeller {
public:
    PatternLabeller(const Trace& trace, const MatchedInputs& matched,
                    const IdVector<CandidateId, MethodId>& methods, CatalogBuilder& builder)
        : trace_(trace),
          matched_(matched),
          builder_(builder),
          siteLabeller_(trace, *matched.matcher, builder),
          methods_(methods) {
        if (matched.program != nullptr) {
            for (const ProgramMethod& method : matched.program->methods) {
                if (method.constant) {
                    constantNames_.push_back(validUtf8(method.name));
                }
            }
        }
    }

    PatternLabel label(PatternId id) {
        const MethodFit& fit = matched_.matcher->fitOf(id);
        for (const CandidateId method : fit.fitting) {
            addSequence(id, methods_[method], method);
        }
        if (fit.best.size() == 1) {
            return {methods_[fit.best[0]], Match::Exact, nameOfExport(fit.best[0])};
        }
        if (!fit.best.empty()) {
            return ambiguous(id, fit.best);
        }
        PatternLabel label = unmatched(trace_.patterns[id]);
        addSequence(id, label.method, Matcher::kNone);
        return label;
    }

private:
    const std::string& nameOfExport(CandidateId method) const {
        return matched_.matcher->methods()[method].name();
    }

    void addSequence(PatternId id, MethodId method, CandidateId candidate) {
        SiteSequence sequence = siteLabeller_.label(trace_.patterns[id], method, candidate);
        builder_.catalog().sequences[{id, method}] = std::move(sequence);
    }

    MethodId standIn(const std::string& name, MethodKind kind) {
        const auto [known, isNew] = standIns_.try_emplace(name);
        if (isNew) {
            known->second = builder_.addMethod({.name = name, .kind = kind});
        }
        return known->second;
    }

    PatternLabel ambiguous(PatternId id, const std::vector<CandidateId>& members) {
        std::vector<std::string> names;
        std::vector<const SiteSequence*> sequences;
        for (const CandidateId member : members) {
            names.push_back(nameOfExport(member));
            sequences.push_back(&builder_.catalog().sequences.at({id, methods_[member]}));
        }
        const std::string name = groupName(names);
        const MethodId group = standIn(name, MethodKind::Ambiguous);
        SiteSequence sequence = commonSequence(builder_, group, sequences);
        builder_.catalog().sequences[{id, group}] = std::move(sequence);
        return {group, Match::Ambiguous, name};
    }

    PatternLabel unmatched(const TracePattern& pattern) {
        if (pattern.kind == BlockKind::Load) {
            const bool onlyOneMethod = methods_.size() == 2 && constantNames_.empty();
            return onlyOneMethod ? PatternLabel{.match = Match::Exact, .label = nameOfExport(CandidateId(1))}
                                 : PatternLabel{};
        }
        if (pattern.kind != BlockKind::Run) {
            return {.match =
                        pattern.kind == BlockKind::Failed ? std::optional(Match::Unknown) : std::nullopt};
        }
        // Only a program lists constant methods, so without one any run of no instructions is taken for one.
        if (pattern.outline.calls.empty() && !pattern.wholeRunsOnly) {
            if (matched_.program == nullptr) {
                return constant("(constant method)", Match::Unknown);
            }
            if (!constantNames_.empty()) {
                return constant(groupName(constantNames_),
                                constantNames_.size() == 1 ? Match::Exact : Match::Ambiguous);
            }
        }
        return {.match = Match::Unknown, .label = fmt::format("method {}", unnamed_.numberOf(pattern))};
    }

    PatternLabel constant(const std::string& name, Match match) {
        return {standIn(name, MethodKind::Constant), match, name};
    }

    const Trace& trace_;
    const MatchedInputs& matched_;
    CatalogBuilder& builder_;
    SiteLabeller siteLabeller_;
    const IdVector<CandidateId, MethodId>& methods_;
    std::vector<std::string> constantNames_;
    std::map<std::string, MethodId> standIns_;
    UnnamedMethods unnamed_{trace_, *matched_.matcher};
};

}  // namespace

IdVector<PatternId, PatternLabel> labelPatterns(const Trace& trace, const MatchedInputs& matched,
                                                const IdVector<CandidateId, MethodId>& methods,
                                                CatalogBuilder& builder, const Progress& progress) {
    PatternLabeller labeller(trace, matched, methods, builder);
    IdVector<PatternId, PatternLabel> labels;
    const bool someAreTimed = !std::ranges::all_of(trace.patterns, &TracePattern::wholeRunsOnly);
    for (const PatternId id : trace.patterns.ids()) {
        progress.report("Finding each event's module",
                        static_cast<double>(id.index()) / static_cast<double>(trace.patterns.size()));
        PatternLabel label = labeller.label(id);
        // Among timed runs, these would lower the mean of every operator.
        if (someAreTimed && trace.patterns[id].wholeRunsOnly && trace.patterns[id].kind == BlockKind::Run) {
            label.label += ":whole-runs";
        }
        labels.add(std::move(label));
    }
    nameRestsOfCalls(builder.catalog());
    return labels;
}

}  // namespace etscope
