#include "model/queries/contents/logged_tensors.h"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/format.h>

#include "model/base/error.h"
#include "model/base/text/format.h"
#include "model/queries/chosen_blocks.h"
#include "model/queries/contents/inner_tensor_modules.h"
#include "model/queries/program_labels.h"
#include "model/records/bundle.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/store/profile.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {
namespace {

std::vector<std::int64_t> integersIn(const std::string& text) {
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    std::vector<std::int64_t> integers;
    for (std::int64_t integer = 0; words >> integer;) {
        integers.push_back(integer);
    }
    return integers;
}

LoggedTensor tensorInRow(const LoggedTensorRow& row) {
    constexpr std::size_t kMostDimensions = 64;
    LoggedTensor tensor{.id = row.id,
                        .block = row.block,
                        .subject = {.instruction = row.instruction},
                        .delegateId = row.delegateId,
                        .layout = {row.dtype, integersIn(row.sizes), integersIn(row.strides)},
                        .offset = row.offset};
    if (!elementCount(tensor.layout.sizes) || tensor.layout.sizes.size() > kMostDimensions) {
        throw FormatError("its table et_tensor holds an impossible shape");
    }
    if (row.nonFinite) {
        tensor.statistics = {
            .min = row.min, .max = row.max, .mean = row.mean, .nonFinite = *row.nonFinite, .nans = row.nans};
    }
    return tensor;
}

/// Names tensors by their run's method, which the user can change at any time.
class TensorNamer {
public:
    explicit TensorNamer(const Profile& profile) : profile_(profile), catalog_(profile.catalog()) {}

    /// Backwards, since a call's outputs are the last of what it logs.
    void name(std::vector<LoggedTensor>& tensors) {
        const LoggedTensor* following = nullptr;
        std::size_t fromEnd = 0;
        for (std::size_t index = tensors.size(); index-- > 0;) {
            LoggedTensor& tensor = tensors[index];
            if (tensor.delegateId.empty()) {
                const bool sameCall = following != nullptr && following->block == tensor.block &&
                                      following->subject.instruction == tensor.subject.instruction;
                fromEnd = sameCall ? fromEnd + 1 : 0;
                following = &tensor;
            }
            name(tensor, fromEnd);
        }
    }

private:
    using Operators = std::map<std::pair<InstructionId, std::string>, OperatorId>;

    const Operators& operatorsOf(const Block& block) {
        const auto [entry, isNew] = operators_.try_emplace({block.pattern, block.method});
        if (isNew) {
            for (const SiteId id : profile_.sitesOf(block)) {
                const SiteInfo& site = catalog_.sites[id];
                if (const std::optional<OperatorId> op = site.ownOperator(); op && site.instruction) {
                    entry->second.try_emplace({*site.instruction, site.delegateId}, *op);
                }
            }
        }
        return entry->second;
    }

    std::optional<OperatorId> operatorOf(const Block& block, InstructionId instruction,
                                         const std::string& delegateId) {
        const Operators& timed = operatorsOf(block);
        for (const std::string& id : {delegateId, std::string()}) {
            if (const auto found = timed.find({instruction, id}); found != timed.end()) {
                return found->second;
            }
        }
        const auto listed = catalog_.instructions.find({block.method, instruction});
        return listed != catalog_.instructions.end() ? std::optional(listed->second.op) : std::nullopt;
    }

    LoggedRole roleAt(const OperatorInfo& op, std::size_t fromEnd) const {
        if (op.kind != OperatorKind::Delegate || fromEnd == 0) {
            return LoggedRole::Output;
        }
        if (!catalog_.has(FileKind::Program) || op.outputCount <= 0) {
            return LoggedRole::Argument;
        }
        return fromEnd < static_cast<std::size_t>(op.outputCount) ? LoggedRole::Output : LoggedRole::Input;
    }

    void nameInnerModule(LoggedTensor& tensor, const OperatorInfo& call) {
        if (!innerModules_) {
            innerModules_.emplace(profile_);
        }
        if (std::optional<std::string> module = innerModules_->find(call, tensor.delegateId)) {
            tensor.subject.module = std::move(module);
        }
    }

    void name(LoggedTensor& tensor, std::size_t fromEnd) {
        const Block& block = profile_.blocks()[tensor.block];
        tensor.subject.method = block.label;
        tensor.subject.block = block.id;
        if (!tensor.subject.instruction) {
            tensor.role = LoggedRole::MethodOutput;
            return;
        }
        tensor.role = LoggedRole::Argument;
        if (const std::optional<OperatorId> id =
                operatorOf(block, *tensor.subject.instruction, tensor.delegateId)) {
            const OperatorInfo& op = catalog_.operators[*id];
            nameOperator(tensor.subject, profile_, *id);
            tensor.op = op.kind == OperatorKind::Delegate && !op.backend.empty() ? op.backend : op.op;
            tensor.role = roleAt(op, fromEnd);
            if (op.kind == OperatorKind::Delegate && !tensor.delegateId.empty()) {
                nameInnerModule(tensor, op);
            }
        }
        tensor.role = tensor.delegateId.empty() ? tensor.role : LoggedRole::InsideDelegate;
    }

    const Profile& profile_;
    const Catalog& catalog_;
    std::map<std::pair<PatternId, MethodId>, Operators> operators_;
    std::optional<InnerTensorModules> innerModules_;
};

std::vector<LoggedTensor> readTensorRows(const Profile& profile, const Filter& filter, Statement query,
                                         const Progress& progress) {
    std::vector<LoggedTensor> tensors;
    ChosenBlocks chosen(profile, filter);
    for (LoggedTensorRow row; query.next();) {
        progress.stopIfCancelled();
        query.read(row);
        if (chosen.contains(row.block)) {
            tensors.push_back(tensorInRow(row));
        }
    }
    TensorNamer(profile).name(tensors);
    return tensors;
}

std::string whereFound(const LoggedTensor& tensor) {
    if (!tensor.subject.instruction) {
        return fmt::format("an output of the method, in block {}", tensor.block.value());
    }
    const char* part = tensor.role == LoggedRole::Input ? "an input" : "a tensor";
    return fmt::format("{} of {}{} (instruction {}, block {})",
                       tensor.role == LoggedRole::Output ? "the output" : part,
                       tensor.op.empty() ? "an operator" : tensor.op,
                       tensor.subject.module ? " in " + moduleTitle(*tensor.subject.module) : "",
                       tensor.subject.instruction->value(), tensor.block.value());
}

}  // namespace

bool hasLoggedTensors(const Profile& profile) {
    return profile.database().query("SELECT 1 FROM et_tensor").next();
}

std::vector<LoggedTensor> readLoggedTensors(const Profile& profile, const Filter& filter,
                                            const Progress& progress) {
    return readTensorRows(profile, filter,
                          selectFrom<LoggedTensorRow>(profile.database(), "ORDER BY tensor_id"), progress);
}

LoggedTensor readLoggedTensor(const Profile& profile, LoggedTensorId id) {
    // The tensors after it, of the same call, tell whether it is an input.
    std::vector<LoggedTensor> tensors = readTensorRows(
        profile, {},
        selectFrom<LoggedTensorRow>(profile.database(),
                                    "WHERE tensor_id BETWEEN ?1 AND ?1 + 1000 ORDER BY tensor_id", id),
        Progress());
    if (tensors.empty() || tensors.front().id != id) {
        throw Error(fmt::format("there is no logged tensor {}; the report 'tensors' lists them", id.value()));
    }
    return std::move(tensors.front());
}

RawTensor valuesOf(const Profile& profile, const LoggedTensor& tensor) {
    const std::shared_ptr<const Input<Bytes>>& buffer = profile.debugBuffer();
    if (!buffer) {
        throw ActionNeeded(
            "tensor values are in the debug buffer, which is not open",
            {"open it together with the ETDump or the session", Action::ReopenWithDebugBuffer});
    }
    RawTensor values = tensor.layout;
    // A copy, since a large buffer changes with its file.
    const std::string_view bytes = asText(buffer->content);
    const auto copy = std::make_shared<const std::string>(bytes.substr(
        std::min(static_cast<std::size_t>(tensor.offset), bytes.size()), spannedBytes(values).value_or(0)));
    buffer->requireUnchanged();
    values.owner = copy;
    values.data = asBytes(*copy);
    // The statistics are the only checksum there is, and a buffer that was refused at loading left none.
    if (!fitsItsData(values) || (isDecodable(values) && statisticsOf(values) != tensor.statistics)) {
        throw Error(
            "the open debug buffer is not the one that these tensors were read from; open the ETDump with "
            "its own buffer");
    }
    return values;
}

std::vector<LoggedTensor> firstNonFinite(const Profile& profile, const Filter& filter) {
    std::vector<LoggedTensor> found;
    ChosenBlocks chosen(profile, filter);
    for (Statement row = profile.database().query(
             "SELECT tensor_id, block, nans > 0 FROM et_tensor WHERE non_finite > 0 ORDER BY tensor_id");
         row.next();) {
        const auto hasNan = row.get<bool>(2);
        if (chosen.contains(row.get<BlockId>(1)) && (found.empty() || hasNan)) {
            found.push_back(readLoggedTensor(profile, row.get<LoggedTensorId>(0)));
            if (hasNan) {
                break;
            }
        }
    }
    return found;
}

std::string describeNonFinite(const LoggedTensor& tensor) {
    const bool hasNan = tensor.statistics && tensor.statistics->nans > 0;
    return fmt::format(
        "The first {} is in tensor {}: {}.{}", hasNan ? "NaN" : "infinity", tensor.id.value(),
        whereFound(tensor),
        hasNan ? ""
               : " This is harmless if the tensor is an attention mask, which holds infinities on purpose.");
}

std::vector<Diagnostic> diagnoseTensors(const Profile& profile, const Filter& filter) {
    std::vector<Diagnostic> diagnostics;
    for (const LoggedTensor& tensor : firstNonFinite(profile, filter)) {
        diagnostics.push_back({Severity::Warning, "non-finite", describeNonFinite(tensor)});
    }
    return diagnostics;
}

}  // namespace etscope
