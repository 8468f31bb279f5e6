#include "model/loading/tables/store_tensors.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/text/format.h"
#include "model/loading/tables/store_accuracy.h"
#include "model/records/tensors/tensor_reader.h"
#include "model/records/tensors/tensor_statistics.h"
#include "model/store/rows.h"
#include "model/store/tables/content_rows.h"

namespace etscope {
namespace {

bool logsTensors(const Input<Dump>& dump) {
    return std::ranges::any_of(dump.content.logged.values,
                               [](const LoggedValue& value) { return value.offset.has_value(); });
}

/// A buffer has no signature, so this is all that tells a wrong one. Tensors never share bytes.
std::int64_t neededBufferBytes(const LoggedEvents& logged) {
    constexpr std::int64_t kBeyondAnyBuffer = std::int64_t{1} << 56;
    std::int64_t end = 0;
    std::int64_t total = 0;
    for (const LoggedValue& value : logged.values) {
        const std::int64_t dense =
            elementCount(value.tensor.sizes).value_or(0) * elementBytes(value.tensor.dtype);
        if (value.offset && dense > 0) {
            const std::int64_t offset =
                *value.offset < 0 ? kBeyondAnyBuffer : std::min(*value.offset, kBeyondAnyBuffer);
            end = std::max(end, offset + spannedBytes(value.tensor).value_or(dense));
            total = std::min(total + dense, kBeyondAnyBuffer);
        }
    }
    return std::max(end, total);
}

/// The buffer, if it can be this dump's. Otherwise says why there are no values.
std::optional<Bytes> bufferOf(const Input<Dump>& dump, const Bundle& bundle,
                              std::vector<Diagnostic>& diagnostics) {
    if (!bundle.debugBuffer) {
        diagnostics.push_back({Severity::Info,
                               "no-debug-buffer",
                               fmt::format("{} lists logged tensors, but their values are in a separate "
                                           "debug buffer file that is not open",
                                           dump.name),
                               {"open that file too.", Action::AddDebugBuffer},
                               dump.path});
        return std::nullopt;
    }
    const Input<Bytes>& buffer = *bundle.debugBuffer;
    if (std::ranges::count_if(bundle.dumps, logsTensors) > 1) {
        diagnostics.push_back({Severity::Warning,
                               "wrong-debug-buffer",
                               fmt::format("Several ETDumps logged tensors, and it is not known whether the "
                                           "debug buffer {} belongs to {}, so no values are shown",
                                           buffer.name, dump.name),
                               {"open one ETDump at a time, with its own buffer."},
                               buffer.path});
        return std::nullopt;
    }
    if (const std::int64_t needed = neededBufferBytes(dump.content.logged);
        needed > std::ssize(buffer.content)) {
        diagnostics.push_back(
            {Severity::Warning,
             "wrong-debug-buffer",
             fmt::format("{} is the wrong debug buffer, or is cut short: it has {} bytes, and the "
                         "tensors of {} need {}. No values are shown",
                         buffer.name, buffer.content.size(), dump.name, needed),
             {"open the buffer that was written with this ETDump."},
             buffer.path});
        return std::nullopt;
    }
    return buffer.content;
}

void warnOfLogging(const Input<Dump>& dump, std::vector<Diagnostic>& diagnostics) {
    const LoggedEvents& logged = dump.content.logged;
    if (!logged.values.empty()) {
        const bool intermediates = std::ranges::any_of(
            logged.values, [](const LoggedValue& value) { return value.instruction.has_value(); });
        diagnostics.push_back(
            {intermediates ? Severity::Warning : Severity::Info,
             "tensor-logging",
             intermediates
                 ? fmt::format("{} logged intermediate tensors, and the time spent copying them makes its "
                               "times too high",
                               dump.name)
                 : fmt::format("{} logged the method's outputs. With ExecuTorch 0.4 or earlier, the time to "
                               "copy them is included in each run's time.",
                               dump.name),
             {intermediates ? "to measure speed, record again without logging tensors." : ""},
             dump.path});
    }
    if (logged.cutShort) {
        diagnostics.push_back(
            {Severity::Warning,
             "tensors-left-out",
             fmt::format("{} logged more than etscope's limit, so only its first {} and {} are listed",
                         dump.name, formatCount(std::ssize(logged.values), "value"),
                         formatCount(std::ssize(logged.allocations), "allocation")),
             {"record fewer runs."},
             dump.path});
    }
}

class TensorWriter {
public:
    TensorWriter(Database& database, const Progress& progress) : rows_(database), progress_(progress) {}

    void addDump(const LoggedEvents& logged, std::size_t firstBlock, std::optional<Bytes> buffer) {
        constexpr std::size_t kValuesPerReport = 64;
        for (std::size_t index = 0; index < logged.values.size(); ++index) {
            if (index % kValuesPerReport == 0) {
                progress_.report("Reading tensors",
                                 static_cast<double>(index) / static_cast<double>(logged.values.size()));
            }
            const LoggedValue& value = logged.values[index];
            const BlockId block(firstBlock + value.block);
            RawTensor tensor = value.tensor;
            if (value.offset && buffer && static_cast<std::uint64_t>(*value.offset) <= buffer->size()) {
                tensor.data = buffer->subspan(*value.offset);
            }
            if (value.offset) {
                addTensor(block, value, tensor, buffer && isDecodable(tensor));
            }
            if (!value.instruction) {
                outputs_[block].push_back(std::move(tensor));
            }
        }
    }

    const std::map<BlockId, std::vector<RawTensor>>& outputs() const { return outputs_; }

private:
    void addTensor(BlockId block, const LoggedValue& value, const RawTensor& tensor, bool hasValues) {
        const TensorStatistics statistics = hasValues ? statisticsOf(tensor) : TensorStatistics();
        rows_.add({.id = LoggedTensorId(count_++),
                   .block = block,
                   .instruction = value.instruction,
                   .delegateId = value.delegateId,
                   .dtype = tensor.dtype,
                   .sizes = fmt::to_string(fmt::join(tensor.sizes, " ")),
                   .strides = fmt::to_string(fmt::join(tensor.strides, " ")),
                   .offset = *value.offset,
                   .min = statistics.min,
                   .max = statistics.max,
                   .mean = statistics.mean,
                   .nonFinite = hasValues ? std::optional(statistics.nonFinite) : std::nullopt,
                   .nans = statistics.nans});
    }

    Inserter<LoggedTensorRow> rows_;
    const Progress& progress_;
    std::int64_t count_ = 0;
    std::map<BlockId, std::vector<RawTensor>> outputs_;
};

}  // namespace

void storeTensors(Database& database, const Bundle& bundle, const Catalog& catalog, const Blocks& blocks,
                  const Progress& progress, std::vector<Diagnostic>& diagnostics) {
    TensorWriter writer(database, progress);
    std::size_t firstBlock = 0;
    bool hasValues = true;
    for (const Input<Dump>& dump : bundle.dumps) {
        warnOfLogging(dump, diagnostics);
        const std::optional<Bytes> buffer = logsTensors(dump) ? bufferOf(dump, bundle, diagnostics) : Bytes();
        hasValues = hasValues && buffer;
        writer.addDump(dump.content.logged, firstBlock, buffer);
        firstBlock += dump.content.blocks.size();
    }
    if (hasValues && !writer.outputs().empty()) {
        storeAccuracy(database, bundle, catalog, blocks, writer.outputs(), diagnostics);
    }
}

}  // namespace etscope
