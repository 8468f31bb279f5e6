#include "model/loading/labels/backend_notes.h"

#include <map>
#include <vector>

namespace etscope {

void noteCompileSpecs(const ExportedMethod& method, MethodId id, const BackendSet& backends,
                      Catalog& catalog) {
    if (method.program() == nullptr) {
        return;
    }
    for (const InstructionId position : method.program()->instructions.ids()) {
        const Instruction& call = method.program()->instructions[position];
        if (call.kind != InstructionKind::Delegate) {
            continue;
        }
        std::string& text = catalog.instructions.at({id, position}).compileSpecs.emplace();
        for (const CompileSpec& spec : call.compileSpecs) {
            text.append(text.empty() ? "" : "; ").append(backends.serving(call.backend).describe(spec));
        }
    }
}

void noteCaveats(const BackendSet& backends, Catalog& catalog) {
    for (const OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::Delegate || op.kind == OperatorKind::DelegateOp) {
            catalog.caveats.try_emplace(op.backend, backends.serving(op.backend).caveat());
        }
    }
}

std::string microcontrollerSign(const Catalog& catalog, const BackendSet& backends, bool wrapped) {
    std::map<std::string_view, std::vector<std::string_view>> eventsByBackend;
    for (const SiteInfo& site : catalog.sites) {
        if (site.role == SiteRole::Phase) {
            eventsByBackend[site.backend].emplace_back(site.event);
        }
    }
    for (const OperatorInfo& op : catalog.operators) {
        if (op.kind == OperatorKind::Delegate &&
            backends.serving(op.backend).suggestsMicrocontroller(eventsByBackend[op.backend])) {
            return "it calls " + op.backend;
        }
        if (op.op.starts_with("cortex_m::") || op.op.starts_with("cadence::")) {
            return "it runs " + op.op;
        }
    }
    return wrapped ? "its 32-bit counter wrapped" : "";
}

}  // namespace etscope
