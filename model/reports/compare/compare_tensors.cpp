#include "model/reports/compare/compare_tensors.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/queries/compare/accuracy_loss.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using RunsByMethod = std::map<std::string, std::vector<RunTensors>>;

std::vector<LoggedTensor> tensorsToCompare(const Profile& profile, const Filter& filter,
                                           std::string_view side, const Progress& progress) {
    std::vector<LoggedTensor> tensors = readLoggedTensors(profile, filter, progress);
    for (const Diagnostic& diagnostic : profile.catalog().diagnostics) {
        if (diagnostic.code == "wrong-debug-buffer") {
            throw Error(fmt::format("in the {} files, {}", side, diagnostic.message()));
        }
    }
    const auto hasValues = [](const LoggedTensor& tensor) { return tensor.statistics.has_value(); };
    if (std::ranges::none_of(tensors, hasValues) || !profile.debugBuffer()) {
        throw Error(
            fmt::format("the {} files hold no tensor values; give an ETDump that logged tensors, in a folder "
                        "with its debug buffer",
                        side));
    }
    return tensors;
}

RunsByMethod byMethodAndRun(const std::vector<LoggedTensor>& tensors) {
    RunsByMethod runs;
    for (const LoggedTensor& tensor : tensors) {
        std::vector<RunTensors>& ofMethod = runs[tensor.subject.method];
        if (ofMethod.empty() || ofMethod.back().back()->block != tensor.block) {
            ofMethod.emplace_back();
        }
        ofMethod.back().push_back(&tensor);
    }
    return runs;
}

/// Pools the pairs of one method's runs, by where in the method they stand.
class TensorPairing {
public:
    TensorPairing(const Profile& base, MethodId baseMethod, const Profile& changed, MethodId changedMethod,
                  const Progress& progress)
        : base_(base),
          changed_(changed),
          baseOrigins_(base, baseMethod, progress),
          origins_(changed, changedMethod, progress),
          pairer_(baseOrigins_, origins_) {}

    void addRun(const RunTensors& base, const RunTensors& changed, const Progress& progress) {
        const RunPairs run = pairer_.pair(base, changed);
        if (!unpaired_) {
            unpaired_ = describeUnpaired(run);
        }
        std::map<Place, std::size_t> seen;
        for (const TensorPair& pair : run.pairs) {
            progress.stopIfCancelled();
            const Place place{pair.base.logged->subject.instruction,
                              pair.changed.logged->subject.instruction};
            const auto [entry, isNew] = positions_.try_emplace({place, seen[place]++}, pooled_.size());
            if (isNew) {
                pooled_.push_back({pair});
            }
            PooledPair& pooled = pooled_[entry->second];
            pooled.difference.add(
                valuesOf(base_, *pair.base.logged), valuesOf(changed_, *pair.changed.logged),
                pair.base.scale.value_or(IntegerScale()), pair.changed.scale.value_or(IntegerScale()));
            ++pooled.runs;
        }
    }

    /// `prefix` starts each sentence.
    void addTo(TensorComparison& comparison, const std::string& prefix, const Filter& filter) const {
        for (const PooledPair& pooled : pooled_) {
            Row row = rowOf(comparison.table, pooled);
            if (subjectPasses(changed_, row.subject, filter)) {
                comparison.table.rows.push_back(std::move(row));
            }
        }
        const std::optional<std::size_t> largest = largestLoss(pooled_, origins_);
        if (largest) {
            comparison.largestLosses.push_back(pooled_[*largest].first.changed.logged->id);
        }
        comparison.verdicts.push_back(prefix + describeLoss(pooled_, largest, origins_));
        if (unpaired_ && !unpaired_->empty()) {
            comparison.unpaired.push_back(prefix + *unpaired_);
        }
    }

private:
    using Place = std::pair<std::optional<InstructionId>, std::optional<InstructionId>>;

    Row rowOf(const Table& table, const PooledPair& pooled) const {
        const TensorPair& pair = pooled.first;
        const LoggedTensor& tensor = *pair.changed.logged;
        const std::optional<NodeId> node =
            pair.changed.origin ? origins_.graph().values[*pair.changed.origin].producer : std::nullopt;
        Subject subject = tensor.subject;
        if (node) {
            subject.module = origins_.moduleOf(*node);
        }
        const Difference& difference = pooled.difference;
        Row row{
            cells(subject.method, subject.module,
                  tensor.role == LoggedRole::MethodOutput ? "method output" : tensor.op,
                  formatShape(exactShape(tensor.layout.sizes)), difference.mse(), difference.snrDecibels(),
                  difference.cosine(), pair.base.logged->op, subject.instruction, pooled.runs, tensor.id,
                  node ? origins_.graph().nodes[*node].name : "", tensor.layout.dtype,
                  pair.changed.scale ? std::optional(pair.changed.scale->scale) : std::nullopt),
            subject};
        if (!pair.doubt.empty()) {
            row.marks.push_back({table.columnIndex("module"), Mark::Kind::Inferred, std::string(pair.doubt)});
        }
        return row;
    }

    const Profile& base_;
    const Profile& changed_;
    TensorOrigins baseOrigins_;
    TensorOrigins origins_;
    TensorPairer pairer_;
    std::vector<PooledPair> pooled_;
    std::map<std::pair<Place, std::size_t>, std::size_t> positions_;
    /// Of the first pair of runs.
    std::optional<std::string> unpaired_;
};

}  // namespace

void addDifferenceColumns(Table& table) {
    table.columns.insert(
        table.columns.end(),
        {{"mse", ColumnKind::Real, "MSE", "The mean of the squared errors."},
         {"snr_db", ColumnKind::Real, "SNR (dB)",
          "The signal-to-noise ratio: the power of the reference over that of the error. Higher is better, "
          "and infinite means no error."},
         {"cosine", ColumnKind::Real, "Cosine",
          "The cosine similarity of the two tensors: 1 when they differ at most in scale.", false, 6}});
}

TensorComparison compareTensors(const Profile& base, const Profile& changed, const Filter& filter,
                                const Progress& progress) {
    using enum ColumnKind;
    TensorComparison comparison;
    Table& table = comparison.table;
    table.columns = {column::method(), column::module(), column::op(), {"shape", Text, "Shape"}};
    addDifferenceColumns(table);
    table.columns.insert(
        table.columns.end(),
        {{"base_op", Text, "Base operator"},
         column::detail(column::instruction()),
         {"runs", Integer, "Runs", "How many pairs of runs the figures cover.", true},
         {"tensor", Integer, "#", "The tensor's number in the new build, in the first pair of runs.", true},
         {"node", Text, "Node", "The node of the new build's graph that computes it.", true},
         {"dtype", Text, "Type", "The dtype in which the new build logged it."},
         {"scale", Real, "Scale", "Its quantisation scale, from the ETRecord.", true}});
    // The base may call its methods otherwise, as it does when it is only a dump.
    const std::vector<LoggedTensor> baseTensors =
        tensorsToCompare(base, {.skip = filter.skip, .runs = filter.runs}, "base", progress);
    const std::vector<LoggedTensor> changedTensors = tensorsToCompare(changed, filter, "new", progress);
    const RunsByMethod baseRuns = byMethodAndRun(baseTensors);
    const RunsByMethod changedRuns = byMethodAndRun(changedTensors);
    const bool oneEach = baseRuns.size() == 1 && changedRuns.size() == 1 && !filter.method;
    for (const auto& [method, runs] : changedRuns) {
        const auto others = oneEach ? baseRuns.begin() : baseRuns.find(method);
        if (others == baseRuns.end()) {
            comparison.unpaired.push_back(fmt::format("The base build logged no tensors in {}.", method));
            continue;
        }
        TensorPairing pairing(base, base.blocks()[others->second[0][0]->block].method, changed,
                              changed.blocks()[runs[0][0]->block].method, progress);
        for (std::size_t run = 0; run < std::min(runs.size(), others->second.size()); ++run) {
            pairing.addRun(others->second[run], runs[run], progress);
        }
        pairing.addTo(comparison, changedRuns.size() > 1 ? method + ": " : "", filter);
    }
    return comparison;
}

}  // namespace etscope
