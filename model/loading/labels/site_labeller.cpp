#include "model/loading/labels/site_labeller.h"

#include "model/base/text/escape.h"
#include "model/base/text/format.h"

namespace etscope {
namespace {

SiteInfo plainSite(MethodId method, const EventKey& key) {
    const bool isNamed = key.delegateId.empty();
    const std::string& event = isNamed ? key.name : key.delegateId;
    // Some writers give Method::execute the id of the first instruction.
    const bool inInstruction = !isMethodEvent(key.name) || key.name == "Method::step";
    return {.method = method,
            .event = event,
            .instruction = inInstruction ? key.instruction : std::nullopt,
            .delegateId = key.delegateId,
            .placement = isNamed ? Placement::Measured : Placement::None,
            .label = event};
}

SiteInfo innerSite(SiteInfo site, const EventKey& key, const InnerLabel& label, OperatorLabeller& operators) {
    site.placement = label.placement;
    if (!label.op.empty()) {
        site.label = validUtf8(label.op);
    }
    switch (label.role) {
        case InnerRole::Time:
            site.role = SiteRole::DelegateOp;
            site.op = operators.delegateOp(key, site.backend, label);
            break;
        case InnerRole::Phase:
            site.role = SiteRole::Phase;
            site.phaseKind = label.phaseKind;
            break;
        case InnerRole::Counter:
            site.role = SiteRole::Counter;
            site.counterUnit = label.counterUnit;
            site.perOperator = label.perOperator;
            site.module = operators.moduleOf(label.handles);
            break;
    }
    return site;
}

}  // namespace

const KernelLinks* SiteLabeller::linksOf(const TracePattern& pattern, CandidateId candidate) {
    const ExportedMethod& method = matcher_.methods()[candidate];
    if (method.program() != nullptr || method.record() == nullptr) {
        return nullptr;
    }
    KernelNames names = listedKernels(method);
    for (const Call& call : pattern.outline.calls) {
        if (call.kind == InstructionKind::Kernel) {
            names[call.instruction] = call.kernel ? kernelName(trace_.keyAt(pattern, *call.kernel)) : "";
        }
    }
    const auto [known, isNew] = links_.try_emplace({candidate, names});
    if (isNew) {
        known->second = linkKernels(method, names);
    }
    return &known->second;
}

SiteSequence SiteLabeller::label(const TracePattern& pattern, MethodId method, CandidateId candidate) {
    const KernelLinks* links = linksOf(pattern, candidate);
    std::vector<std::optional<SiteId>> sites(pattern.pattern.events.size());
    for (const Call& call : pattern.outline.calls) {
        const auto [known, isNew] = callSites_.try_emplace({method, Trace::eventsOf(pattern, call)});
        if (isNew) {
            known->second = sitesOf(pattern, call, method, candidate, links);
        }
        auto site = known->second.begin();
        for (const std::size_t position : call.inner) {
            sites[position] = *site++;
        }
        for (const std::optional<std::size_t> position : {call.kernel, call.outer}) {
            if (position) {
                sites[*position] = *site++;
            }
        }
    }

    SiteSequence sequence;
    for (std::size_t position = 0; position < sites.size(); ++position) {
        if (!sites[position]) {
            SiteInfo site = plainSite(method, trace_.keyAt(pattern, position));
            if (position == pattern.outline.run) {
                site.role = SiteRole::Run;
                site.op = OperatorLabeller(builder_, method, matcher_.methods()[candidate])
                              .overhead(!pattern.wholeRunsOnly);
            } else if (position == pattern.outline.load) {
                site.role = SiteRole::Load;
            }
            sites[position] = builder_.intern(std::move(site));
        }
        sequence.push_back(*sites[position]);
    }
    return sequence;
}

std::vector<SiteId> SiteLabeller::sitesOf(const TracePattern& pattern, const Call& call, MethodId method,
                                          CandidateId candidate, const KernelLinks* links) {
    OperatorLabeller operators(builder_, method, matcher_.methods()[candidate]);
    std::vector<SiteId> sites;
    const auto siteAt = [&](std::size_t position) {
        return plainSite(method, trace_.keyAt(pattern, position));
    };
    const auto add = [&](SiteInfo site, SiteRole role, OperatorId op, std::string label) {
        site.role = role;
        site.op = op;
        site.label = std::move(label);
        sites.push_back(builder_.intern(std::move(site)));
    };

    if (call.kind == InstructionKind::Kernel) {
        const OperatorId op = operators.kernel(
            call.instruction, call.kernel ? kernelName(trace_.keyAt(pattern, *call.kernel)) : "",
            links != nullptr ? links->at(call.instruction) : KernelLink());
        const std::string name = builder_.catalog().operators[op].op;
        if (call.kernel) {
            add(siteAt(*call.kernel), SiteRole::Kernel, op, name);
        }
        if (call.outer) {
            add(siteAt(*call.outer), call.kernel ? SiteRole::Dispatch : SiteRole::Kernel, op, name);
        }
    } else if (call.kind == InstructionKind::Delegate) {
        const CallReading& reading = matcher_.read(candidate, pattern, call);
        const auto delegateSiteAt = [&](std::size_t position) {
            SiteInfo site = siteAt(position);
            site.backend = validUtf8(reading.backend);
            return site;
        };
        for (std::size_t i = 0; i < call.inner.size(); ++i) {
            sites.push_back(
                builder_.intern(innerSite(delegateSiteAt(call.inner[i]), trace_.keyAt(pattern, call.inner[i]),
                                          reading.alignment.labels.at(i), operators)));
        }
        if (call.outer) {
            add(delegateSiteAt(*call.outer), SiteRole::DelegateCall,
                operators.delegateCall(call.instruction, reading.backend),
                reading.backend.empty() ? "delegate call"
                                        : validUtf8(backendTitle(reading.backend)) + " call");
        }
    } else {
        sites.push_back(builder_.intern(siteAt(*call.outer)));
    }
    return sites;
}

}  // namespace etscope
