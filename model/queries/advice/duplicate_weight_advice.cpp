// It goes by what loading has sampled, and reads no file.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/queries/advice/advisers.h"
#include "model/queries/weights/weight_copies.h"

namespace etscope {
namespace {

/// Of the program and its external weights.
constexpr double kWorthMerging = 0.01;

constexpr const char* kOneWeightFile = R"py(import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import ExecutorchBackendConfig, to_edge_transform_and_lower
from executorch.exir.passes.external_constants_pass import delegate_external_constants_pass_unlifted

module = program.module()
delegate_external_constants_pass_unlifted(module, lambda node: "weights")
program = torch.export.export(module, *program.example_inputs)  # add dynamic_shapes again, if any
edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()], generate_etrecord=True)
lowered = edge.to_executorch(ExecutorchBackendConfig(external_constants=lambda node: "weights"))
lowered.save("model.pte")
lowered.write_tensor_data_to_file("."))py";

/// The backend that reads a weight, which is empty for a CPU kernel. Absent if nothing does.
std::optional<std::string> readerOfWeight(const Catalog& catalog, const StoredWeight& weight) {
    const std::optional<MethodId> method = catalog.knownMethod(weight.mainUse().method);
    const auto call = method ? catalog.instructions.find({*method, weight.mainUse().instruction})
                             : catalog.instructions.end();
    return call != catalog.instructions.end() ? std::optional(catalog.operators[call->second.op].backend)
                                              : std::nullopt;
}

std::string describeCopies(const WeightCopy& found, const StoredWeight& copy, const StoredWeight& original) {
    const auto place = [](const StoredWeight& weight) {
        const std::string& module = weight.mainUse().module;
        return fmt::format("in {}{}", weight.part == kExternalPart ? weight.file : "the " + weight.part,
                           module.empty() ? "" : " for " + module);
    };
    return fmt::format(
        "There are two weights of {} each, one {} and one {}. {}{}", formatBytes(copy.bytes), place(copy),
        place(original),
        found.sameName ? fmt::format("The ETRecord names both of them {}. ", copy.mainUse().name) : "",
        copy.sampledBytes == copy.bytes
            ? "All of their bytes are equal."
            : fmt::format("Samples of {} in all, spread over their whole length, are equal; the report "
                          "duplicate-weights compares every byte.",
                          formatBytes(copy.sampledBytes)));
}

/// Whether the exporter would merge the two in one .ptd file.
bool canShareWeightFile(const Catalog& catalog, const StoredWeight& a, const StoredWeight& b) {
    using Readers = std::set<std::optional<std::string>>;
    return Readers{readerOfWeight(catalog, a), readerOfWeight(catalog, b)} == Readers{"", "XnnpackBackend"} &&
           !(a.key.empty() && b.key.empty());
}

}  // namespace

std::vector<Advice> adviseOnDuplicateWeights(const Profile& profile, const Workload& workload,
                                             const Progress& /*progress*/) {
    const Catalog& catalog = profile.catalog();
    const StoredWeights& weights = storedWeights(profile);
    // The file is one, so a copy is told of with one method only.
    std::vector<WeightCopy> copies = weightCopies(profile);
    std::erase_if(copies, [&](const WeightCopy& found) {
        const StoredWeight& used = weights[weights[found.copy].uses.empty() ? found.original : found.copy];
        return !found.samplesAgree || used.mainUse().method != catalog.methods[workload.method].name;
    });
    std::int64_t bytes = 0;
    for (const WeightCopy& found : copies) {
        bytes += weights[found.copy].bytes;
    }
    const double share =
        bytes == 0 ? 0
                   : static_cast<double>(bytes) / static_cast<double>(std::max(modelBytes(profile), bytes));
    if (share < kWorthMerging || !catalog.has(FileKind::Program)) {
        return {};
    }
    const StoredWeight& copy = weights[copies.front().copy];
    const StoredWeight& original = weights[copies.front().original];
    const bool isSure = std::ranges::all_of(copies, [&](const WeightCopy& found) {
        return found.sameName || weights[found.copy].sampledBytes == weights[found.copy].bytes;
    });
    const bool isOne = copies.size() == 1;
    Advice advice{.code = "duplicate-weights", .cause = "duplicate-weights", .report = "duplicate-weights"};
    advice.title = fmt::format("{} {} stored twice: {}, {} of the model's size",
                               isOne ? "A weight" : formatCount(std::ssize(copies), "weight"),
                               isSure ? (isOne ? "is" : "are") : (isOne ? "seems to be" : "seem to be"),
                               formatBytes(bytes), formatShare(share));
    advice.evidence =
        (isOne ? "" : "Here is the largest case. ") + describeCopies(copies.front(), copy, original);
    if (canShareWeightFile(catalog, copy, original)) {
        advice.change =
            "Put the weights of both the delegate and the CPU kernels into one .ptd file, where the exporter "
            "stores equal bytes once. The application must then load weights.ptd with the program.";
        advice.python = kOneWeightFile;
    } else {
        advice.change =
            "The exporter stores equal weights once only if they are in the same place: the program's "
            "constants, its named data (where delegates keep weights), or one .ptd file. No tested change is "
            "known that merges these two.";
    }
    for (const StoredWeight* weight : {&copy, &original}) {
        if (const std::string& module = weight->mainUse().module;
            !module.empty() && std::ranges::count(advice.modules, module) == 0) {
            advice.modules.push_back(module);
        }
    }
    return {std::move(advice)};
}

}  // namespace etscope
