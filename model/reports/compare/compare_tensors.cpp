#include "model/reports/compare/compare_tensors.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/queries/contents/logged_tensors.h"
#include "model/queries/program_labels.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/reports/columns.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using RunTensors = std::vector<const LoggedTensor*>;
using RunsByMethod = std::map<std::string, std::vector<RunTensors>>;

struct TensorPair {
    const LoggedTensor* base = nullptr;
    const LoggedTensor* changed = nullptr;
    /// The two ran different operators, and these are the last results of one module.
    bool inferred = false;
};

std::vector<LoggedTensor> resultsOf(const Profile& profile, const Filter& filter, std::string_view side,
                                    const Progress& progress) {
    std::vector<LoggedTensor> tensors = readLoggedTensors(profile, filter, progress);
    for (const Diagnostic& diagnostic : profile.catalog().diagnostics) {
        if (diagnostic.code == "wrong-debug-buffer") {
            throw Error(fmt::format("in the {} files, {}", side, diagnostic.message()));
        }
    }
    std::erase_if(tensors, [](const LoggedTensor& tensor) {
        return !tensor.statistics ||
               (tensor.role != LoggedRole::Output && tensor.role != LoggedRole::MethodOutput);
    });
    if (tensors.empty() || !profile.debugBuffer()) {
        throw Error(
            fmt::format("the {} files hold no tensor values; give a dump that logged tensors, in a folder "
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

bool sameOperators(const RunTensors& base, const RunTensors& changed) {
    return std::ranges::equal(base, changed, {}, &LoggedTensor::op, &LoggedTensor::op);
}

template <typename KeyOf, typename Visitor>
void forCommonGroups(const RunTensors& base, const RunTensors& changed, KeyOf keyOf, const Visitor& visit) {
    std::map<decltype(keyOf(*base.front())), std::pair<RunTensors, RunTensors>> groups;
    for (const LoggedTensor* tensor : base) {
        groups[keyOf(*tensor)].first.push_back(tensor);
    }
    for (const LoggedTensor* tensor : changed) {
        groups[keyOf(*tensor)].second.push_back(tensor);
    }
    for (const auto& [key, group] : groups) {
        if (!group.first.empty() && !group.second.empty()) {
            visit(group.first, group.second);
        }
    }
}

std::vector<TensorPair> pairTensors(const RunTensors& baseRun, const RunTensors& changedRun) {
    std::vector<TensorPair> pairs;
    const auto pairInOrder = [&](const RunTensors& base, const RunTensors& changed) {
        for (std::size_t index = 0; base.size() == changed.size() && index < base.size(); ++index) {
            pairs.push_back({base[index], changed[index]});
        }
    };
    // Quantised integers mean nothing without their scale, so they are never held against real numbers.
    const auto placeOf = [](const LoggedTensor& tensor) {
        return std::tuple(tensor.role, tensor.subject.module, tensor.layout.sizes,
                          isFloatingPoint(tensor.layout.dtype) ? "" : tensor.layout.dtype);
    };
    forCommonGroups(baseRun, changedRun, placeOf, [&](const RunTensors& base, const RunTensors& changed) {
        if (sameOperators(base, changed)) {
            pairInOrder(base, changed);
        } else if (base.back()->subject.module.value_or("").empty()) {
            // The root's tensors lie all over the model, so its last ones need not correspond.
            forCommonGroups(
                base, changed, [](const LoggedTensor& tensor) { return tensor.op; }, pairInOrder);
        } else {
            pairs.push_back({base.back(), changed.back(), true});
        }
    });
    std::ranges::sort(pairs, {}, [](const TensorPair& pair) { return pair.changed->id; });
    return pairs;
}

/// Pools the pairs of one method's runs, by where in the method they stand.
class TensorPairing {
public:
    TensorPairing(const Profile& base, const Profile& changed) : base_(base), changed_(changed) {}

    void addRun(const RunTensors& base, const RunTensors& changed, const Progress& progress) {
        std::map<Place, std::size_t> seen;
        for (const TensorPair& pair : pairTensors(base, changed)) {
            progress.stopIfCancelled();
            const Place place{pair.base->subject.instruction, pair.changed->subject.instruction};
            const auto [entry, isNew] = positions_.try_emplace({place, seen[place]++}, pooled_.size());
            if (isNew) {
                pooled_.push_back({pair});
            }
            Pooled& pooled = pooled_[entry->second];
            pooled.difference.add(valuesOf(base_, *pair.base), valuesOf(changed_, *pair.changed));
            ++pooled.runs;
        }
    }

    void addRows(Table& table, const Filter& filter) const {
        for (const auto& [pair, difference, runs] : pooled_) {
            const LoggedTensor& tensor = *pair.changed;
            if (!subjectPasses(changed_, tensor.subject, filter)) {
                continue;
            }
            const std::string op = tensor.role == LoggedRole::MethodOutput ? "method output" : tensor.op;
            Row row{cells(tensor.subject.method, tensor.subject.module, op,
                          formatShape(exactShape(tensor.layout.sizes)), difference.mse(),
                          difference.snrDecibels(), difference.cosine(), pair.base->op,
                          tensor.subject.instruction, runs, tensor.id),
                    tensor.subject};
            if (pair.inferred) {
                row.marks.push_back(
                    {table.columnIndex("module"), Mark::Kind::Inferred,
                     "The two ran different operators here, so the module's last tensors of this "
                     "shape were compared."});
            }
            table.rows.push_back(std::move(row));
        }
    }

private:
    using Place = std::pair<std::optional<InstructionId>, std::optional<InstructionId>>;
    struct Pooled {
        TensorPair first;
        Difference difference;
        std::int64_t runs = 0;
    };

    const Profile& base_;
    const Profile& changed_;
    std::vector<Pooled> pooled_;
    std::map<std::pair<Place, std::size_t>, std::size_t> positions_;
};

}  // namespace

void addDifferenceColumns(Table& table) {
    table.columns.insert(
        table.columns.end(),
        {{"mse", ColumnKind::Real, "MSE", "The mean of the squared errors."},
         {"snr_db", ColumnKind::Real, "SNR (dB)",
          "The reference's power over the error's. Infinite when they are equal."},
         {"cosine", ColumnKind::Real, "Cosine", "1 when the two point the same way.", false, 6}});
}

std::optional<std::size_t> largestLoss(const Table& comparison) {
    std::optional<std::size_t> found;
    double largest = 0;
    // Against the worst so far, since a side result such as a norm's deviation can be far better than its
    // neighbours. Not in decibels, in which the first rounding error would always be the steepest drop.
    double worst = 0;
    for (std::size_t row = 0; row < comparison.rows.size(); ++row) {
        const double decibels = numberIn(comparison.cell(comparison.rows[row], "snr_db")).value_or(-HUGE_VAL);
        const double relativeError = std::pow(10, -decibels / 10);
        if (relativeError - worst > largest) {
            found = row;
            largest = relativeError - worst;
        }
        worst = std::max(worst, relativeError);
    }
    return found;
}

Table compareTensors(const Profile& base, const Profile& changed, const Filter& filter,
                     const Progress& progress) {
    using enum ColumnKind;
    Table table{{column::method(), column::module(), column::op(), {"shape", Text, "Shape"}}};
    addDifferenceColumns(table);
    table.columns.insert(table.columns.end(),
                         {{"base_op", Text, "Base operator"},
                          column::detail(column::instruction()),
                          {"runs", Integer, "Runs", "How many pairs of runs were pooled.", true},
                          {"tensor", Integer, "#", "The new tensor of the first pair of runs.", true}});
    // The base may call its methods otherwise, as it does when it is only a dump.
    const std::vector<LoggedTensor> baseTensors =
        resultsOf(base, {.skip = filter.skip, .runs = filter.runs}, "base", progress);
    const std::vector<LoggedTensor> changedTensors = resultsOf(changed, filter, "new", progress);
    const RunsByMethod baseRuns = byMethodAndRun(baseTensors);
    const RunsByMethod changedRuns = byMethodAndRun(changedTensors);
    const bool oneEach = baseRuns.size() == 1 && changedRuns.size() == 1 && !filter.method;
    for (const auto& [method, runs] : changedRuns) {
        const auto others = oneEach ? baseRuns.begin() : baseRuns.find(method);
        if (others == baseRuns.end()) {
            continue;
        }
        TensorPairing comparison(base, changed);
        for (std::size_t run = 0; run < std::min(runs.size(), others->second.size()); ++run) {
            comparison.addRun(others->second[run], runs[run], progress);
        }
        comparison.addRows(table, filter);
    }
    return table;
}

}  // namespace etscope
