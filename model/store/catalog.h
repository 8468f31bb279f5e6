// Everything about a profile that has a name: methods, modules, operators and sites. It never changes
// after loading, so the window's thread may hold it.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/enum_names.h"
#include "model/base/id.h"
#include "model/records/backend.h"
#include "model/records/diagnostic.h"

namespace etscope {

using FileId = Id<struct FileTag>;
using MethodId = Id<struct MethodTag>;
using ModuleId = Id<struct ModuleTag>;
using SiteId = Id<struct SiteTag>;
/// A stack trace in the table et_stack_frame.
using StackId = Id<struct StackTag>;

enum class FileKind { Dump, Program, Record, DebugBuffer };

struct FileInfo {
    FileKind kind = FileKind::Dump;
    std::string path;
    std::string name;
    /// False for a file of another export, which lends no names.
    bool used = true;
};

enum class MethodKind {
    /// Named by the program or the record.
    Known,
    /// Stands for several that fit the same runs, with only the labels on which they agree.
    Ambiguous,
    /// Stands for whatever ran when nothing names it.
    Unknown,
    /// Stands for the methods that only return fixed values. Left out of statistics.
    Constant,
};

struct MethodInfo {
    std::string name;
    MethodKind kind = MethodKind::Known;
    /// Known from a program only.
    std::optional<std::int64_t> instructionCount;
    /// Some tensor's size varies between runs.
    bool dynamic = false;
    ModuleId root;
};

/// A parent has a lower id than its children.
struct ModuleInfo {
    MethodId method;
    std::optional<ModuleId> parent;
    std::string path;
    /// Empty for a container that is never called.
    std::string className;
};

enum class OperatorKind { Kernel, DelegateOp, Delegate, Overhead };
enum class Attribution { Recorded, Shared, Inferred, None };

/// One of the rows that a run is split into. They do not overlap, and sum to the run.
struct OperatorInfo {
    MethodId method;
    OperatorKind kind = OperatorKind::Kernel;
    std::optional<InstructionId> instruction;
    std::string delegateId;
    std::string op;
    /// Empty for CPU kernels and overhead, and for a delegate that nothing names.
    std::string backend;
    ModuleId module;
    Attribution attribution = Attribution::None;
    /// Sorted and distinct.
    std::vector<DebugHandle> handles;
    /// The modules below `module` that take part in a shared row.
    std::vector<ModuleId> sharers;
    std::string shapes;
    /// One tensor per line, with its type where known: `1x3x64x64 float32`.
    std::string inputs;
    std::string outputs;
    /// `file:line`, and the frames that all of its nodes have in common.
    std::string source;
    std::optional<StackId> stack;
    bool inserted = false;
    bool estimated = false;
    std::string note;

    bool operator==(const OperatorInfo&) const = default;
};

/// A kernel or a delegate call as the program or the record lists it, whether or not it ran.
struct InstructionInfo {
    /// Its kind is Kernel or Delegate. Without a program, the row that is timed may be another one with
    /// the same instruction, since the dump knows the kernel's name better.
    OperatorId op;
    /// For a delegate call: the graph nodes and the size of its partition.
    std::optional<std::int64_t> nodes;
    std::optional<std::int64_t> blobBytes;
};

enum class SiteRole {
    /// Method::execute.
    Run,
    /// Program::load_method.
    Load,
    /// An OPERATOR_CALL around a timed kernel. Its excess is overhead.
    Dispatch,
    Kernel,
    DelegateCall,
    DelegateOp,
    Phase,
    Counter,
    /// Jumps, moves, Method::init and the application's own events.
    Other,
};

/// Everything about an event but its two times.
struct SiteInfo {
    MethodId method;
    /// The event's name, or its delegate id.
    std::string event;
    std::optional<InstructionId> instruction;
    std::string delegateId;
    SiteRole role = SiteRole::Other;
    Placement placement = Placement::Measured;
    /// What to call it on screen: never raw JSON.
    std::string label;
    std::string backend;
    /// The row that it is charged to; for a Dispatch its kernel's, for a Run the overhead.
    std::optional<OperatorId> op;
    /// For a Counter that a delegate map ties to nodes.
    std::optional<ModuleId> module;
    PhaseKind phaseKind = PhaseKind::Enclosing;
    CounterUnit counterUnit = CounterUnit::Count;
    bool perOperator = false;

    /// `op`, unless the event only overlaps that row or lies beside it.
    std::optional<OperatorId> ownOperator() const {
        return role == SiteRole::Phase || role == SiteRole::Other ? std::nullopt : op;
    }

    bool operator==(const SiteInfo&) const = default;
};

/// The site of each event of a pattern, read as a run of one method. Children precede their parent.
using SiteSequence = std::vector<SiteId>;

struct Catalog {
    IdVector<FileId, FileInfo> files;
    /// Every file on disk that was taken for an input, whether or not `files` lists it. Not stored.
    std::vector<std::string> inputPaths;
    IdVector<MethodId, MethodInfo> methods;
    IdVector<ModuleId, ModuleInfo> modules;
    IdVector<OperatorId, OperatorInfo> operators;
    IdVector<SiteId, SiteInfo> sites;
    std::map<std::pair<MethodId, InstructionId>, InstructionInfo> instructions;
    /// A run can be assigned to exactly those methods that have a site sequence for its pattern.
    std::map<std::pair<PatternId, MethodId>, SiteSequence> sequences;
    /// By backend id: what its times mean and what it cannot show.
    std::map<std::string, std::string> caveats;
    /// What loading found. diagnose() adds what depends on the choice of runs.
    std::vector<Diagnostic> diagnostics;

    /// Whether a file of this kind was opened and is used.
    bool has(FileKind kind) const;
    std::optional<MethodId> knownMethod(std::string_view name) const;
};

/// The method of kind Unknown, which every catalog has.
constexpr MethodId kUnknownMethod{0};

constexpr auto namesOf(FileKind /*unused*/) {
    return std::to_array<std::string_view>({"dump", "program", "record", "debug buffer"});
}
constexpr auto namesOf(MethodKind /*unused*/) {
    return std::to_array<std::string_view>({"known", "ambiguous", "unknown", "constant"});
}
constexpr auto namesOf(OperatorKind /*unused*/) {
    return std::to_array<std::string_view>({"kernel", "delegate_op", "delegate", "overhead"});
}
constexpr auto namesOf(Attribution /*unused*/) {
    return std::to_array<std::string_view>({"recorded", "shared", "inferred", "none"});
}
constexpr auto namesOf(SiteRole /*unused*/) {
    return std::to_array<std::string_view>(
        {"run", "load", "dispatch", "kernel", "delegate_call", "delegate_op", "phase", "counter", "other"});
}
constexpr auto namesOf(Placement /*unused*/) {
    return std::to_array<std::string_view>({"measured", "own_clock", "invented", "none"});
}
constexpr auto namesOf(PhaseKind /*unused*/) {
    return std::to_array<std::string_view>({"enclosing", "accelerator", "copy", "setup"});
}
constexpr auto namesOf(CounterUnit /*unused*/) {
    return std::to_array<std::string_view>({"cycles", "us", "bytes", "count"});
}
constexpr auto namesOf(Severity /*unused*/) {
    return std::to_array<std::string_view>({"error", "warning", "info"});
}

}  // namespace etscope
