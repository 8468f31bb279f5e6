#include "model/queries/compare/entries.h"

#include <map>
#include <set>

#include "model/base/module_path.h"
#include "model/queries/time/run_parts.h"
#include "model/records/operators/operator_family.h"

namespace etscope {
namespace {

void charge(ComparedEntry& entry, const OperatorInfo& op, const OperatorTimes& times) {
    entry.times.add(times.perRun);
    entry.inferred = entry.inferred || op.attribution == Attribution::Inferred;
    entry.estimated = entry.estimated || op.estimated;
}

std::vector<ComparedEntry> valuesOf(std::map<std::string, ComparedEntry>& entries) {
    std::vector<ComparedEntry> values;
    values.reserve(entries.size());
    for (auto& [key, entry] : entries) {
        values.push_back(std::move(entry));
    }
    return values;
}

class ModuleEntries {
public:
    ModuleEntries(const ComparedMethod& side, bool totals, bool fold)
        : side_(side),
          catalog_(*side.catalog),
          totals_(totals),
          fold_(fold),
          brokenDown_(callsWithTimedOperators(catalog_, *side.workload)) {
        for (const ModuleId id : catalog_.modules.ids()) {
            if (catalog_.modules[id].method == side.workload->method) {
                entryOf(id);
            }
        }
    }

    void add(const OperatorTimes& times) {
        const OperatorInfo& op = catalog_.operators[times.op];
        const std::set<ComparedEntry*> owners = holdersOf({&op.module, 1});
        for (ComparedEntry* owner : owners) {
            charge(*owner, op, times);
        }
        if (op.kind == OperatorKind::Delegate && brokenDown_.contains(op.instruction)) {
            return;
        }
        for (ComparedEntry* sharer : holdersOf(op.sharers)) {
            sharer->hidden.count += owners.contains(sharer) ? 0 : times.median.count * side_.tick;
        }
    }

    std::vector<ComparedEntry> finish() {
        // The root's total is the run, whichever module each part of it belongs to.
        if (const auto root = entries_.find(""); totals_ && root != entries_.end()) {
            root->second.inferred = root->second.estimated = false;
        }
        return valuesOf(entries_);
    }

private:
    ComparedEntry& entryOf(ModuleId id) {
        const std::string& own = catalog_.modules[id].path;
        const auto [known, isNew] = entries_.try_emplace(fold_ ? foldRepeats(own) : own);
        if (isNew) {
            known->second = {.keys = {known->first}, .module = known->first};
        }
        return known->second;
    }

    /// The entries that count these modules' time.
    std::set<ComparedEntry*> holdersOf(std::span<const ModuleId> modules) {
        std::set<ComparedEntry*> holders;
        for (std::optional<ModuleId> id : modules) {
            while (id && holders.insert(&entryOf(*id)).second && totals_) {
                id = catalog_.modules[*id].parent;
            }
        }
        return holders;
    }

    const ComparedMethod& side_;
    const Catalog& catalog_;
    bool totals_;
    bool fold_;
    std::map<std::string, ComparedEntry> entries_;
    std::set<std::optional<InstructionId>> brokenDown_;
};

std::vector<ComparedEntry> moduleEntries(const ComparedMethod& side, bool totals, const Filter& filter) {
    ModuleEntries modules(side, totals, filter.foldRepeats);
    for (const OperatorTimes& times : side.workload->operators) {
        if (passes(*side.catalog, side.catalog->operators[times.op], {.backend = filter.backend})) {
            modules.add(times);
        }
    }
    std::vector<ComparedEntry> entries = modules.finish();
    const std::string chosen = filter.module.value_or("");
    const std::string wanted = filter.foldRepeats ? foldRepeats(chosen) : chosen;
    std::set<std::string> shown;
    for (const ComparedEntry& entry : entries) {
        std::string_view path = entry.module;
        for (bool add = moduleContains(wanted, path); add; path = parentPath(path)) {
            add = shown.emplace(path).second && totals;
        }
    }
    std::erase_if(entries, [&](const ComparedEntry& entry) { return !shown.contains(entry.module); });
    return entries;
}

std::vector<std::string> typeKeys(const OperatorInfo& op) {
    return {op.op + '\n' + op.backend, untypedName(op.op) + '\n' + op.backend, operatorFamily(op.op)};
}

std::vector<ComparedEntry> operatorEntries(const ComparedMethod& side, bool byType, const Filter& filter) {
    std::vector<ComparedEntry> operators;
    std::map<std::string, ComparedEntry> types;
    for (const OperatorTimes& times : side.workload->operators) {
        const OperatorInfo& op = side.catalog->operators[times.op];
        if (!passes(*side.catalog, op, filter)) {
            continue;
        }
        ComparedEntry entry{.keys = typeKeys(op), .op = &op, .id = times.op};
        if (byType) {
            const std::string key = entry.keys.front();
            charge(types.try_emplace(key, std::move(entry)).first->second, op, times);
            continue;
        }
        // XNNPACK runs a 1x1 convolution as a fully connected layer.
        entry.keys.push_back(entry.keys.back() == "linear" ? "convolution" : entry.keys.back());
        entry.module = side.catalog->modules[op.module].path;
        for (std::string& key : entry.keys) {
            key += '\n' + entry.module;
        }
        charge(entry, op, times);
        operators.push_back(std::move(entry));
    }
    return byType ? valuesOf(types) : operators;
}

}  // namespace

std::vector<ComparedEntry> entriesOf(const ComparedMethod& side, CompareLevel level, const Filter& filter) {
    if (!side.workload) {
        return {};
    }
    if (level == CompareLevel::Methods) {
        ComparedEntry method{.keys = {""}};
        method.times = TimeSeries(side.workload->totals);
        return {method};
    }
    return level == CompareLevel::Modules || level == CompareLevel::ModuleTree
               ? moduleEntries(side, level == CompareLevel::ModuleTree, filter)
               : operatorEntries(side, level == CompareLevel::OpTypes, filter);
}

std::vector<EntryPair> pairEntries(const std::vector<ComparedEntry>& base,
                                   const std::vector<ComparedEntry>& next, CompareLevel level) {
    std::vector<EntryPair> pairs;
    pairs.reserve(base.size() + next.size());
    for (const ComparedEntry& entry : next) {
        pairs.push_back({.next = &entry});
    }
    std::set<const ComparedEntry*> paired;
    for (std::size_t pass = 0; !base.empty() && pass < base.front().keys.size(); ++pass) {
        std::map<std::string_view, std::pair<std::vector<const ComparedEntry*>, std::vector<EntryPair*>>>
            open;
        for (const ComparedEntry& entry : base) {
            if (!paired.contains(&entry)) {
                open[entry.keys[pass]].first.push_back(&entry);
            }
        }
        for (EntryPair& pair : pairs) {
            if (pair.base == nullptr) {
                open[pair.next->keys[pass]].second.push_back(&pair);
            }
        }
        for (const auto& [key, sides] : open) {
            const auto& [before, after] = sides;
            const bool mayPair =
                level == CompareLevel::Operators || (before.size() == 1 && after.size() == 1);
            for (std::size_t i = 0; mayPair && i < std::min(before.size(), after.size()); ++i) {
                after[i]->base = before[i];
                paired.insert(before[i]);
            }
        }
    }
    for (const ComparedEntry& entry : base) {
        if (!paired.contains(&entry)) {
            pairs.push_back({.base = &entry});
        }
    }
    return pairs;
}

}  // namespace etscope
