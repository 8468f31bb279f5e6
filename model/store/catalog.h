// The immutable index of the store: its methods, modules, operators and sites, held in memory as well. It
// never changes after loading, so the window's thread may hold it.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/base/columns.h"
#include "model/base/enum_names.h"
#include "model/base/id.h"
#include "model/records/backend.h"
#include "model/records/diagnostic.h"
#include "model/records/tensors/tensor_type.h"
#include "model/store/ids.h"

namespace etscope {

enum class FileKind { Dump, Program, Record, DebugBuffer, PartitionerLog, Description };

// clang-format off
#define ETSCOPE_FILE(COLUMN) \
    COLUMN(FileKind, kind, "kind", "What it holds.") \
    COLUMN(std::string, path, "path", "Its path. A saved session leaves this empty.") \
    COLUMN(std::string, name, "name", "How messages name it.") \
    COLUMN(bool, used, "used", \
           "False for a file from another export, which is not used to name anything.", true)
// clang-format on
struct FileInfo {
    ETSCOPE_COLUMNS(ETSCOPE_FILE)
    static constexpr TableInfo kTable{.name = "et_file", .row = "an input file", .numberedBy = "file_id"};

    bool operator==(const FileInfo&) const = default;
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

// clang-format off
#define ETSCOPE_METHOD(COLUMN) \
    COLUMN(std::string, name, "name", "Its name in the program or the ETRecord.") \
    COLUMN(MethodKind, kind, "kind", "Whether it is a real method, or what kind of placeholder it is.") \
    COLUMN(std::optional<std::int64_t>, instructionCount, "instructions", \
           "How many instructions it has. Known only from a `.pte`.") \
    COLUMN(bool, dynamic, "dynamic", "Whether some tensor's size varies between runs.") \
    COLUMN(ModuleId, root, "root_module_id", "Its outermost module.")
// clang-format on
struct MethodInfo {
    ETSCOPE_COLUMNS(ETSCOPE_METHOD)
    static constexpr TableInfo kTable{
        .name = "et_method",
        .row = "a method, or a placeholder for runs whose method is not certain",
        .numberedBy = "method_id"};

    bool operator==(const MethodInfo&) const = default;
};

// clang-format off
#define ETSCOPE_MODULE(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(std::optional<ModuleId>, parent, "parent_id", "Its parent module, which has a lower id.") \
    COLUMN(std::string, path, "path", "Dotted, as in `blocks.1.conv`. Empty for the root.") \
    COLUMN(std::string, className, "class", "Its Python class. Empty for a container that is never called.")
// clang-format on
struct ModuleInfo {
    ETSCOPE_COLUMNS(ETSCOPE_MODULE)
    static constexpr TableInfo kTable{
        .name = "et_module", .row = "a module of a method", .numberedBy = "module_id"};

    bool operator==(const ModuleInfo&) const = default;
};

enum class OperatorKind { Kernel, DelegateOp, Delegate, Overhead };
enum class Attribution { Recorded, Shared, Inferred, None };

// clang-format off
#define ETSCOPE_OPERATOR(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(OperatorKind, kind, "kind", "Which part of a run it is.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", \
           "Its instruction. Empty for overhead.") \
    COLUMN(std::string, delegateId, "delegate_id", \
           "The backend's own id for an operator inside a delegate.") \
    COLUMN(std::string, op, "op", "The kernel, or the backend's operator.") \
    COLUMN(std::string, backend, "backend", \
           "Empty for CPU kernels and overhead, and for a delegate whose backend is unknown.") \
    COLUMN(ModuleId, module, "module_id", "The module that it is attributed to.") \
    COLUMN(Attribution, attribution, "attribution", "How that module is known.", Attribution::None) \
    COLUMN(std::string, shapes, "shapes", "Its tensors' shapes, for display.") \
    COLUMN(std::string, inputs, "inputs", "For display, one tensor on each line: `1x3x64x64 float32`.") \
    COLUMN(std::string, outputs, "outputs", "The same for its results.") \
    COLUMN(std::string, source, "source", "The line of the model's source, as `file:line`.") \
    COLUMN(std::optional<StackId>, stack, "stack_id", "The frames that all of its nodes have in common.") \
    COLUMN(bool, inserted, "inserted", "Whether the backend added this work itself.") \
    COLUMN(bool, estimated, "estimated", "Whether its time is the backend's estimate.") \
    COLUMN(std::string, note, "note", "A few words from the backend.") \
    COLUMN(int, outputCount, "output_count", "How many tensors it yields; 0 when that is not known.") \
    COLUMN(std::optional<NodeId>, node, "node_id", \
           "The node of `et_node` that a CPU kernel runs. Empty if the files do not show which.") \
    COLUMN(std::optional<SignatureId>, signature, "signature_id", \
           "Its tensors in `et_signature`. Empty where they are unknown, and before format version 3.")
// clang-format on
/// One of the rows that a run is split into. They do not overlap, and sum to the run.
struct OperatorInfo {
    ETSCOPE_COLUMNS(ETSCOPE_OPERATOR)
    static constexpr TableInfo kTable{
        .name = "et_operator", .row = "a row of the report `operators`", .numberedBy = "operator_id"};
    /// Sorted and distinct.
    std::vector<DebugHandle> handles;
    /// The modules below `module` that take part in a shared row.
    std::vector<ModuleId> sharers;

    bool operator==(const OperatorInfo&) const = default;
};

// clang-format off
#define ETSCOPE_INSTRUCTION(COLUMN) \
    COLUMN(OperatorId, op, "operator_id", \
           "Its row in `et_operator`. Without a `.pte`, the times may be on another row with the same " \
           "instruction, which has the kernel's name from the ETDump.") \
    COLUMN(std::optional<std::int64_t>, nodes, "nodes", \
           "For a delegate call, how many debug handles the ETRecord lists.") \
    COLUMN(std::optional<std::int64_t>, blobBytes, "blob_bytes", \
           "For a delegate call, the size of its blob.") \
    COLUMN(std::optional<std::string>, compileSpecs, "compile_specs", \
           "For a delegate call, the options that it was built with. Format version 1 did not keep " \
           "them.")
// clang-format on
/// A kernel or a delegate call as the program or the record lists it, whether or not it ran.
struct InstructionInfo {
    ETSCOPE_COLUMNS(ETSCOPE_INSTRUCTION)

    bool operator==(const InstructionInfo&) const = default;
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

// clang-format off
#define ETSCOPE_SITE(COLUMN) \
    COLUMN(MethodId, method, "method_id", "Its method.") \
    COLUMN(std::string, event, "event", "The event's name, or its delegate id.") \
    COLUMN(std::optional<InstructionId>, instruction, "instruction", "The instruction that logged it.") \
    COLUMN(std::string, delegateId, "delegate_id", "The backend's own id for it.") \
    COLUMN(SiteRole, role, "role", "What it times.", SiteRole::Other) \
    COLUMN(Placement, placement, "placement", "How far its start can be trusted.") \
    COLUMN(std::string, label, "label", "What to call it on screen.") \
    COLUMN(std::string, backend, "backend", "The backend that logged it.") \
    COLUMN(std::optional<OperatorId>, op, "operator_id", \
           "The operator that its time is attributed to: for a dispatch event its kernel, and for a whole " \
           "run the overhead.") \
    COLUMN(std::optional<ModuleId>, module, "module_id", \
           "For a counter, the module of the nodes that the backend's delegate map links it to.") \
    COLUMN(PhaseKind, phaseKind, "phase_kind", "What a phase is spent on.") \
    COLUMN(CounterUnit, counterUnit, "counter_unit", "What a counter counts.", CounterUnit::Count) \
    COLUMN(bool, perOperator, "per_operator", "Whether a counter measures a single operator.")
// clang-format on
struct SiteInfo {
    ETSCOPE_COLUMNS(ETSCOPE_SITE)
    static constexpr TableInfo kTable{
        .name = "et_site",
        .row =
            "a site: a distinct event of a method, with everything about it except its start and end times",
        .numberedBy = "site_id"};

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
    IdVector<SignatureId, OperatorTensors> signatures;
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
    return std::to_array<std::string_view>(
        {"dump", "program", "record", "debug buffer", "partitioner log", "description"});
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
