// Logged tensors as read back from the database, with the operators that their runs' methods give them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/subject.h"
#include "model/records/diagnostic.h"
#include "model/records/tensors/tensor_statistics.h"
#include "model/store/ids.h"

namespace etscope {

class Profile;

enum class LoggedRole {
    Output,
    /// A delegate call logs its inputs too.
    Input,
    /// A delegate's input or output: only the program tells which.
    Argument,
    InsideDelegate,
    MethodOutput,
};

constexpr auto namesOf(LoggedRole /*unused*/) {
    return std::to_array<std::string_view>(
        {"output", "input", "argument", "inside delegate", "method output"});
}

struct LoggedTensor {
    LoggedTensorId id;
    BlockId block;
    /// Its block, and as far as they are known its instruction, operator and module.
    Subject subject;
    std::string op;
    std::string delegateId;
    LoggedRole role = LoggedRole::Output;
    /// Without data.
    RawTensor layout;
    std::int64_t offset = 0;
    /// Absent without the debug buffer.
    std::optional<TensorStatistics> statistics;
};

bool hasLoggedTensors(const Profile& profile);
/// Those of the runs that the filter chooses, in file order. Throws FormatError for a damaged session, which
/// therefore never opens.
std::vector<LoggedTensor> readLoggedTensors(const Profile& profile, const Filter& filter,
                                            const Progress& progress);
/// Throws Error when there is no such tensor.
LoggedTensor readLoggedTensor(const Profile& profile, LoggedTensorId id);

/// The tensor with its data, which fits. Throws Error when the debug buffer is not open, is another or has
/// changed.
RawTensor valuesOf(const Profile& profile, const LoggedTensor& tensor);

/// The first tensor of the chosen runs that holds a NaN or an infinity, and the first NaN if that comes
/// later.
std::vector<LoggedTensor> firstNonFinite(const Profile& profile, const Filter& filter);
/// A sentence on one of those.
std::string describeNonFinite(const LoggedTensor& tensor);
std::vector<Diagnostic> diagnoseTensors(const Profile& profile, const Filter& filter);

}  // namespace etscope
