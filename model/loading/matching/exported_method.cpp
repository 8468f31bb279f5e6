#include "model/loading/matching/exported_method.h"

#include <algorithm>
#include <unordered_map>

#include "model/base/text/escape.h"
#include "model/records/operators/operator_names.h"

namespace etscope {

ExportedMethod::ExportedMethod(const ProgramMethod* program, const RecordedMethod* record)
    : name_(validUtf8(program != nullptr ? program->name : record->name)),
      program_(program),
      record_(record) {
    for (const NodeId id : graph().nodes.ids()) {
        if (const std::optional<DebugHandle> handle = graph().nodes[id].handle) {
            nodesByHandle_.emplace_back(*handle, id);
        }
    }
    std::ranges::sort(nodesByHandle_);
    if (record_ != nullptr) {
        indexInstructions();
    }
}

void ExportedMethod::indexInstructions() {
    struct Carriers {
        std::size_t nodes = 0;
        /// How many come before the quantisation nodes that end the list.
        std::size_t leading = 0;
        std::size_t listings = 0;
    };
    std::unordered_map<DebugHandle, Carriers> carriers;
    for (const auto& [handle, node] : nodesByHandle_) {
        Carriers& own = carriers[handle];
        ++own.nodes;
        own.leading = isQuantizeOp(graph().nodes[node].op) ? own.leading : own.nodes;
    }
    for (const auto& [id, recorded] : record_->instructions) {
        for (const DebugHandle handle : recorded.handles) {
            const Carriers& own = carriers[handle];
            if (recorded.isDelegate) {
                delegated_.insert(handle);
            }
            if (own.leading > 0 && own.leading < own.nodes && own.listings >= own.leading) {
                onlyQuantisation_.emplace(id, handle);
            }
        }
        for (const DebugHandle handle : recorded.handles) {
            ++carriers[handle].listings;
        }
    }
    for (const NodeId id : graph().nodes.ids()) {
        const std::optional<DebugHandle> handle = graph().nodes[id].handle;
        if (!handle || (!isDelegated(*handle) && carriers[*handle].listings < carriers[*handle].nodes)) {
            unmapped_[nodeStem(graph().nodes[id].op)].push_back(id);
        }
    }
}

std::span<const NodeId> ExportedMethod::unmappedNodesFor(std::string_view kernel) const {
    const auto found = unmapped_.find(kernelStem(kernel));
    return found != unmapped_.end() ? found->second : std::span<const NodeId>();
}

std::vector<DebugHandle> ExportedMethod::ownHandlesOf(InstructionId id) const {
    const std::span<const DebugHandle> all = handlesOf(id);
    std::vector<DebugHandle> own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](DebugHandle handle) {
        return !onlyQuantisation_.contains({id, handle});
    });
    return own.empty() ? std::vector(all.begin(), all.end()) : own;
}

const Instruction* ExportedMethod::instruction(InstructionId id) const {
    return program_ != nullptr && program_->instructions.contains(id) ? &program_->instructions[id] : nullptr;
}

const RecordedInstruction* ExportedMethod::recorded(InstructionId id) const {
    if (record_ == nullptr) {
        return nullptr;
    }
    const auto found = record_->instructions.find(id);
    return found == record_->instructions.end() ? nullptr : &found->second;
}

std::span<const DebugHandle> ExportedMethod::handlesOf(InstructionId id) const {
    const RecordedInstruction* entry = recorded(id);
    return entry != nullptr ? entry->handles : std::span<const DebugHandle>();
}

std::vector<NodeId> ExportedMethod::nodesWith(std::span<const DebugHandle> handles) const {
    std::vector<DebugHandle> distinct(handles.begin(), handles.end());
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::vector<NodeId> nodes;
    for (const DebugHandle handle : distinct) {
        for (auto entry = std::ranges::lower_bound(nodesByHandle_, std::pair(handle, NodeId()));
             entry != nodesByHandle_.end() && entry->first == handle; ++entry) {
            nodes.push_back(entry->second);
        }
    }
    std::ranges::sort(nodes);
    return nodes;
}

std::string_view ExportedMethod::backendOf(InstructionId id) const {
    if (const Instruction* call = instruction(id)) {
        return call->backend;
    }
    const RecordedInstruction* entry = recorded(id);
    return entry != nullptr ? entry->backend : std::string_view();
}

Partition ExportedMethod::partition(InstructionId id) const {
    const Instruction* call = instruction(id);
    const auto varies = [this](ProgramTensorId tensor) {
        return !isStatic(program_->tensors[tensor].type.shape);
    };
    return {.blob = call != nullptr ? call->blob : Bytes(),
            .dynamic = call != nullptr && (std::ranges::any_of(call->inputs, varies) ||
                                           std::ranges::any_of(call->outputs, varies)),
            .recorded = recorded(id),
            .graph = record_ != nullptr ? &record_->graph : nullptr,
            .nodes = nodesWith(handlesOf(id))};
}

std::vector<ExportedMethod> exportedMethods(const Program* program, const ExportRecord* record) {
    std::vector<ExportedMethod> methods;
    std::map<std::string_view, const RecordedMethod*> recorded;
    if (record != nullptr) {
        for (const RecordedMethod& method : record->methods) {
            recorded[method.name] = &method;
            if (program == nullptr) {
                methods.emplace_back(nullptr, &method);
            }
        }
    }
    if (program != nullptr) {
        for (const ProgramMethod& method : program->methods) {
            if (!method.constant) {
                methods.emplace_back(&method, recorded[method.name]);
            }
        }
    }
    return methods;
}

}  // namespace etscope
