#include "model/loading/labels/catalog_builder.h"

#include <fmt/format.h>

#include "model/base/module_path.h"
#include "model/base/text/escape.h"

namespace etscope {
namespace {

std::string tensorLines(std::span<const TensorType> tensors) {
    std::string lines;
    for (const TensorType& tensor : tensors) {
        lines += lines.empty() ? "" : "\n";
        lines += formatTensor(tensor);
    }
    return lines;
}

std::size_t hashOfSizes(std::span<const TensorType> tensors) {
    std::size_t hash = 0;
    for (const TensorType& tensor : tensors) {
        for (const Extent& extent : tensor.shape) {
            hash = hashOf(hash, extent.size);
        }
    }
    return hash;
}

}  // namespace

CatalogBuilder::CatalogBuilder(std::size_t distinctEvents) {
    catalog_.operators.reserve(distinctEvents);
    catalog_.sites.reserve(distinctEvents);
    addMethod({.kind = MethodKind::Unknown});
}

MethodId CatalogBuilder::addMethod(MethodInfo method) {
    method.root = addModule({.method = catalog_.methods.nextId()});
    return catalog_.methods.add(std::move(method));
}

std::optional<ModuleId> CatalogBuilder::findModule(MethodId method, std::string_view path) const {
    return moduleIds_.find(hashOf(method, path), [&](ModuleId id) {
        return catalog_.modules[id].method == method && catalog_.modules[id].path == path;
    });
}

ModuleId CatalogBuilder::addModule(ModuleInfo module) {
    const std::size_t hash = hashOf(module.method, module.path);
    return moduleIds_.add(hash, catalog_.modules.add(std::move(module)));
}

ModuleId CatalogBuilder::module(MethodId method, std::string_view path) {
    std::vector<std::string_view> missing;
    std::optional<ModuleId> id = findModule(method, path);
    for (; !id; id = findModule(method, path)) {
        missing.push_back(path);
        path = parentPath(path);
    }
    for (auto next = missing.rbegin(); next != missing.rend(); ++next) {
        id = addModule({.method = method, .parent = id, .path = std::string(*next)});
    }
    return *id;
}

std::optional<StackId> CatalogBuilder::stack(std::span<const StackFrame> frames) {
    if (frames.empty()) {
        return std::nullopt;
    }
    const auto [known, isNew] = stackIds_.try_emplace({frames.data(), frames.size()}, stacks_.nextId());
    if (isNew) {
        const StackFrame* frame = sourceFrame(stacks_[stacks_.add({frames.begin(), frames.end()})]);
        sources_.add(frame != nullptr ? fmt::format("{}:{}", validUtf8(frame->file), frame->line) : "");
    }
    return known->second;
}

void CatalogBuilder::setTensors(OperatorInfo& op, OperatorTensors tensors) {
    if (tensors == OperatorTensors()) {
        return;
    }
    const std::size_t hash = hashOf(hashOfSizes(tensors.inputs), hashOfSizes(tensors.outputs));
    const SignatureId id = signatureIds_.intern(hash, catalog_.signatures, std::move(tensors));
    const auto& [inputs, outputs] = catalog_.signatures[id];
    if (id == signatureTexts_.nextId()) {
        signatureTexts_.add({formatShapes(inputs, outputs), tensorLines(inputs), tensorLines(outputs)});
    }
    op.signature = id;
    op.shapes = signatureTexts_[id].shapes;
    op.inputs = signatureTexts_[id].inputs;
    op.outputs = signatureTexts_[id].outputs;
    op.outputCount = static_cast<int>(outputs.size());
}

OperatorId CatalogBuilder::intern(OperatorInfo op) {
    const std::size_t hash = hashOf(op.method, op.instruction, op.delegateId, op.op);
    return operatorIds_.intern(hash, catalog_.operators, std::move(op));
}

SiteId CatalogBuilder::intern(SiteInfo site) {
    const std::size_t hash = hashOf(site.method, site.instruction, site.event);
    return siteIds_.intern(hash, catalog_.sites, std::move(site));
}

}  // namespace etscope
