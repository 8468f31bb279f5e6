#include "model/loading/weights/store_weights.h"

#include <algorithm>
#include <set>

#include "model/base/module_path.h"
#include "model/loading/weights/sampled_copies.h"
#include "model/loading/weights/weight_names.h"
#include "model/store/rows.h"

namespace etscope {
namespace {

/// Finds the uses of weights in one method of the program.
class WeightUses {
public:
    /// `id` is absent for a program of another export.
    WeightUses(const ExportedMethod& method, std::optional<MethodId> id, const Catalog& catalog,
               WeightPlaces& places, std::vector<WeightUseRow>& rows)
        : method_(method), id_(id), catalog_(catalog), places_(places), rows_(rows) {}

    /// The tensors that the program hands to a kernel or a call.
    void addArguments(InstructionId id) {
        WeightHolder holder;
        for (const ProgramTensorId input : method_.instruction(id)->inputs) {
            const ProgramTensor& tensor = method_.program()->tensors[input];
            if (tensor.item || tensor.storage == TensorStorage::External) {
                const WeightId place =
                    tensor.item ? places_.ofItem(*tensor.item) : places_.ofKey(tensor.name, tensor.bytes);
                holder.weights.push_back(
                    {place, tensor.type, tensor.state ? WeightRole::State : WeightRole::Weight, tensor.name});
            }
        }
        if (holder.weights.empty()) {
            return;
        }
        if (const OperatorInfo* op = operatorOf(id)) {
            holder.nodes = op->node ? std::vector{*op->node} : method_.nodesWith(op->handles);
            holder.inferred = op->attribution == Attribution::Inferred;
            narrowByWeights(holder, graph());
        }
        add(id, holder);
    }

    void addBlob(InstructionId id, const BackendSet& backends, const Program& program) {
        const Instruction& call = *method_.instruction(id);
        const Partition partition = method_.partition(id);
        const std::optional<std::vector<BlobLayer>> layers = backends.serving(call.backend).layers(partition);
        std::vector<WeightHolder> holders;
        if (layers) {
            for (const BlobLayer& layer : *layers) {
                holders.push_back(holderOf(layer, call.backend));
            }
            if (std::ranges::any_of(holders, [](const auto& holder) { return holder.nodes.size() != 1; })) {
                pairByOrder(holders, inPartitionOrder(id), graph());
            }
        } else if (call.namedData.empty()) {
            if (!call.blob.empty()) {
                holders.emplace_back().weights = {
                    {places_.inBlob(call.blob, call.backend), {}, WeightRole::Blob}};
            }
        } else {
            for (const std::size_t item : call.namedData) {
                // Some backends key a weight by its own name.
                const GraphValue* value = graph().named(program.items[item].name);
                HeldWeight& weight =
                    holders.emplace_back().weights.emplace_back(HeldWeight{places_.ofItem(item)});
                if (value != nullptr) {
                    weight.type = value->type;
                    weight.name = value->weightName;
                }
            }
        }
        for (const WeightHolder& holder : holders) {
            add(id, holder);
        }
    }

private:
    /// Made on first use, since it takes a pass over the graph.
    const GraphWeights& graph() { return graph_ ? *graph_ : graph_.emplace(method_.graph()); }

    const OperatorInfo* operatorOf(InstructionId instruction) const {
        const auto found =
            id_ ? catalog_.instructions.find({*id_, instruction}) : catalog_.instructions.end();
        return found != catalog_.instructions.end() ? &catalog_.operators[found->second.op] : nullptr;
    }

    WeightHolder holderOf(const BlobLayer& layer, std::string_view backend) {
        WeightHolder holder{method_.nodesWith(layer.handles), layer.inferred};
        for (const BlobWeight& weight : layer.weights) {
            const WeightId place = weight.key.empty() ? places_.inBlob(weight.inBlob, backend)
                                                      : places_.ofKey(weight.key, weight.bytes);
            holder.weights.push_back({place, weight.type, weight.role});
        }
        narrowByWeights(holder, graph());
        return holder;
    }

    std::vector<NodeId> inPartitionOrder(InstructionId call) const {
        std::vector<NodeId> nodes;
        std::set<DebugHandle> seen;
        for (const DebugHandle& handle : method_.handlesOf(call)) {
            if (seen.insert(handle).second) {
                std::ranges::copy(method_.nodesWith({&handle, 1}), std::back_inserter(nodes));
            }
        }
        return nodes;
    }

    bool hasModule(std::string_view path) {
        if (modules_.empty()) {
            for (const ModuleInfo& module : catalog_.modules) {
                if (module.method == id_) {
                    modules_.insert(module.path);
                }
            }
        }
        return modules_.contains(path);
    }

    void add(InstructionId id, const WeightHolder& holder) {
        const OperatorInfo* op = operatorOf(id);
        for (WeightUseRow& use : usesOf(holder, graph())) {
            use.method = method_.name();
            use.instruction = id;
            const bool clear =
                use.attribution == Attribution::Recorded || use.attribution == Attribution::Inferred;
            const std::string_view home = parentPath(use.name);
            if ((!clear || use.module.empty()) && !home.empty() && moduleContains(use.module, home) &&
                hasModule(home)) {
                use.module = home;
                use.attribution = Attribution::Inferred;
            } else if (use.attribution == Attribution::None && op != nullptr) {
                use.module = catalog_.modules[op->module].path;
                use.attribution = op->attribution;
            }
            rows_.push_back(std::move(use));
        }
    }

    const ExportedMethod& method_;
    std::optional<MethodId> id_;
    const Catalog& catalog_;
    WeightPlaces& places_;
    std::vector<WeightUseRow>& rows_;
    std::optional<GraphWeights> graph_;
    std::set<std::string_view> modules_;
};

std::map<int, ReadAgain> filesWithOpenCopies(const Bundle& bundle,
                                             const IdVector<WeightId, WeightRow>& weights) {
    std::map<int, ReadAgain> files;
    for (const WeightRow& copy : weights) {
        if (!copy.sameAs || copy.equal) {
            continue;
        }
        for (const int number : {*copy.fileNumber, *weights[*copy.sameAs].fileNumber}) {
            files[number] = number == 0 ? bundle.program->readAgain
                                        : bundle.weightFiles[static_cast<std::size_t>(number) - 1].readAgain;
        }
    }
    return files;
}

}  // namespace

std::map<int, ReadAgain> storeWeights(Database& database, const Bundle& bundle, const MatchedInputs& matched,
                                      const BackendSet& backends, const Catalog& catalog,
                                      WeightPlaces& places, const Progress& progress) {
    std::vector<WeightUseRow> rows;
    const auto addMethod = [&](const ExportedMethod& method, std::optional<MethodId> id) {
        WeightUses uses(method, id, catalog, places, rows);
        for (const InstructionId instruction : method.program()->instructions.ids()) {
            progress.stopIfCancelled();
            uses.addArguments(instruction);
            if (method.instruction(instruction)->kind == InstructionKind::Delegate) {
                uses.addBlob(instruction, backends, bundle.program->content);
            }
        }
    };
    if (matched.program != nullptr) {
        // The catalog numbers the export's methods as the matcher does.
        for (const CandidateId id : matched.matcher->methods().ids()) {
            if (matched.matcher->methods()[id].program() != nullptr) {
                addMethod(matched.matcher->methods()[id], MethodId(id.value()));
            }
        }
    } else if (bundle.program) {
        for (const ExportedMethod& method : exportedMethods(&bundle.program->content, nullptr)) {
            addMethod(method, std::nullopt);
        }
    }
    findSampledCopies(places, progress);
    insertAll(database, places.rows());
    insertAll(database, rows);
    return filesWithOpenCopies(bundle, places.rows());
}

}  // namespace etscope
