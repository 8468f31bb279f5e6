#include "model/loading/tables/store_accuracy.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/text/format.h"
#include "model/loading/tables/store_recordings.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/records/tensors/tensor_statistics.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {
namespace {

/// References from a file of another export are not used.
References usableReferences(const Catalog& catalog, const Bundle& bundle) {
    References references = catalog.has(FileKind::Record) ? bundle.recordedReferences : References();
    // A record calls a lone method `forward`, whatever its name.
    if (references.size() == 1 && references.contains("forward") &&
        std::ranges::count(catalog.methods, MethodKind::Known, &MethodInfo::kind) == 1) {
        references = {{std::ranges::find(catalog.methods, MethodKind::Known, &MethodInfo::kind)->name,
                       references["forward"]}};
    }
    if (bundle.program && catalog.has(FileKind::Program)) {
        for (const auto& [method, cases] : bundle.program->content.references) {
            if (std::ranges::any_of(cases, [](const auto& outputs) { return !outputs.empty(); })) {
                references[method] = cases;
            }
        }
    }
    return references;
}

/// Empty when the two can be compared.
std::string obstacle(const RawTensor& reference, const RawTensor& actual) {
    if (!isDecodable(reference) || !isDecodable(actual)) {
        return "its values cannot be read";
    }
    const bool bothSingle = elementCount(reference.sizes) == 1 && elementCount(actual.sizes) == 1;
    return reference.sizes == actual.sizes || bothSingle
               ? ""
               : fmt::format("its shape is {}, but the reference's is {}",
                             formatShape(exactShape(actual.sizes)), formatShape(exactShape(reference.sizes)));
}

class AccuracyWriter {
public:
    AccuracyWriter(Database& database, References references)
        : references_(std::move(references)), rows_(database) {}

    /// Called for each run in file order, also for one that has no outputs: it used up a test case.
    void addRun(const Block& block, const std::string& method, const std::vector<RawTensor>* outputs) {
        const auto cases = references_.find(method);
        const std::size_t turn = turns_[{block.file, block.method}]++;
        if (outputs == nullptr || cases == references_.end()) {
            return;
        }
        const std::size_t testCase =
            block.bundledInput ? static_cast<std::size_t>(*block.bundledInput) : turn;
        if (testCase >= cases->second.size()) {
            ++unpaired_;
            return;
        }
        inOrder_ += block.bundledInput ? 0 : 1;
        const std::vector<RawTensor>& wanted = cases->second[testCase];
        for (std::size_t output = 0; output < std::min(outputs->size(), wanted.size()); ++output) {
            const std::string note = obstacle(wanted[output], (*outputs)[output]);
            Difference difference;
            if (note.empty()) {
                difference.add(wanted[output], (*outputs)[output]);
            }
            rows_.add({.block = block.id,
                       .method = block.method,
                       .output = static_cast<int>(output),
                       .testCase = static_cast<std::int64_t>(testCase),
                       .pairedInOrder = !block.bundledInput,
                       .mse = difference.mse(),
                       .snrDecibels = difference.snrDecibels(),
                       .cosine = difference.cosine(),
                       .note = note});
        }
    }

    /// Which test case such a run used depends on which runs before it were of the same method.
    void addAmbiguousRun(const Block& block, const std::string& methods,
                         const std::vector<RawTensor>* outputs) {
        const bool hasReferences = std::ranges::any_of(references_, [&](const auto& method) {
            return ("|" + methods + "|").find("|" + method.first + "|") != std::string::npos;
        });
        for (std::size_t output = 0; hasReferences && outputs != nullptr && output < outputs->size();
             ++output) {
            rows_.add({.block = block.id,
                       .method = block.method,
                       .output = static_cast<int>(output),
                       .note = "not compared, since its run matches several methods; assigning the run later "
                               "does not help, as outputs are compared only when the files are opened"});
        }
    }

    void finish(std::vector<Diagnostic>& diagnostics) const {
        if (inOrder_ > 0) {
            const std::string rest = unpaired_ > 0 ? fmt::format(" That leaves {} without a test case.",
                                                                 formatCount(unpaired_, "run"))
                                                   : "";
            diagnostics.push_back(
                {Severity::Info, "test-cases-in-order",
                 "The ETDump does not say which test case each run used, so runs were paired with test cases "
                 "in order. If the test cases ran in a different order, the accuracy figures are wrong." +
                     rest});
        }
    }

private:
    References references_;
    Inserter<AccuracyRow> rows_;
    std::map<std::pair<FileId, MethodId>, std::size_t> turns_;
    std::int64_t inOrder_ = 0;
    std::int64_t unpaired_ = 0;
};

}  // namespace

void storeAccuracy(Database& database, const Bundle& bundle, const Catalog& catalog, const Blocks& blocks,
                   const std::map<BlockId, std::vector<RawTensor>>& outputs,
                   std::vector<Diagnostic>& diagnostics) {
    AccuracyWriter writer(database, usableReferences(catalog, bundle));
    const std::set<BlockId> incomparable = runsOfNoTestCase(database);
    for (const Block& block : blocks) {
        if ((block.kind != BlockKind::Run && block.kind != BlockKind::Failed) ||
            incomparable.contains(block.id)) {
            continue;
        }
        const MethodInfo& method = catalog.methods[block.method];
        const auto found = outputs.find(block.id);
        const std::vector<RawTensor>* logged = found != outputs.end() ? &found->second : nullptr;
        if (method.kind == MethodKind::Known) {
            writer.addRun(block, method.name, logged);
        } else if (method.kind == MethodKind::Ambiguous) {
            writer.addAmbiguousRun(block, method.name, logged);
        }
    }
    writer.finish(diagnostics);
}

}  // namespace etscope
