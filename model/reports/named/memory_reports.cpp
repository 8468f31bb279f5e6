#include "model/queries/chosen_blocks.h"
#include "model/queries/contents/memory_map.h"
#include "model/queries/contents/stored_rows.h"
#include "model/queries/program_labels.h"
#include "model/reports/columns.h"
#include "model/reports/report.h"
#include "model/store/profile.h"

namespace etscope {
namespace {

using enum ColumnKind;

Table plannedTensors(const Profile& profile, const Filter& filter, bool onlyAtPeak,
                     const Progress& progress) {
    Table table{{column::method(),
                 {"arena", Integer, "Arena"},
                 {"bytes", ByteCount, "Size"},
                 {"share", Share, "Of peak", "Its size as a fraction of the arena's peak of live bytes."},
                 {"role", Text, "Role",
                  "What the tensor is for. State, such as a KV cache, is kept from run to run."},
                 {"instruction", Integer, "Instr.",
                  "The instruction that writes it; for an input or state, the first that reads it."},
                 column::op(),
                 column::module(),
                 {"dtype", Text, "Type"},
                 {"shape", Text, "Shape"},
                 {"first", Integer, "From", "The first instruction at which it is alive."},
                 {"last", Integer, "To", "The last instruction at which it is alive."},
                 {"offset", Integer, "Offset", "Its offset in the arena, in bytes.", true},
                 {"name", Text, "Name", "The tensor's name. Most tensors in a .pte have none.", true}}};
    for (const ArenaMap& map : readMemoryMaps(profile, filter, progress)) {
        for (std::size_t index = 0; index < map.tensors.size(); ++index) {
            progress.stopIfCancelled();
            const Lifetime& tensor = map.tensors[index];
            const Subject& subject = map.subjects[index];
            if ((onlyAtPeak && !map.aliveAtPeak(tensor)) || !subjectPasses(profile, subject, filter)) {
                continue;
            }
            const double share = static_cast<double>(tensor.bytes) / static_cast<double>(map.peak.bytes);
            table.rows.push_back({cells(map.method, map.arena, tensor.bytes, share, tensor.role,
                                        tensor.instruction, tensor.op, subject.module, tensor.dtype,
                                        tensor.shape, tensor.first, tensor.last, tensor.offset, tensor.name),
                                  subject});
        }
    }
    return table;
}

Table memoryTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table{
        {column::method(),
         {"arena", Integer, "Arena"},
         {"planned_bytes", ByteCount, "Planned",
          "The size of the buffer that the app must provide. Delegates allocate their own memory on top."},
         {"peak_live_bytes", ByteCount, "Peak live", "The most bytes that live tensors occupy at one time."},
         {"peak_instruction", Integer, "Peak at", "The first instruction at which the peak is reached."},
         {"state_bytes", ByteCount, "State", "Bytes that are kept from run to run, such as a KV cache."},
         {"tensors", Integer, "Tensors"},
         {"device", Text, "Device",
          "The device whose memory it is. Sessions saved by an older etscope lack this; open the original "
          "files."}}};
    const ProgramLabels labels(profile, filter);
    for (ArenaMap& map : readMemoryMaps(profile, filter, progress)) {
        const std::size_t count = map.tensors.size();
        std::erase_if(map.tensors, [](const Lifetime& tensor) { return tensor.role != TensorRole::State; });
        const std::int64_t state = map.tensors.empty() ? 0 : liveBytes(map.tensors).front().bytes;
        const std::optional<InstructionId> peak =
            count > 0 ? std::optional(InstructionId(map.peak.from)) : std::nullopt;
        table.rows.push_back(
            {cells(map.method, map.arena, map.plannedBytes, map.peak.bytes, peak, state, count, map.device),
             labels.subjectOf(map.method, peak)});
    }
    return table;
}

Table lifetimesTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    return plannedTensors(profile, filter, false, progress);
}

Table peakTensorsTable(const Profile& profile, const Filter& filter, const Progress& progress) {
    Table table = plannedTensors(profile, filter, true, progress);
    table.sortDescending("bytes");
    return table;
}

Table allocationsTable(const Profile& profile, const Filter& filter, const Progress& /*progress*/) {
    Table table{{{"block", Integer, "Block"},
                 column::method(),
                 {"allocator", Text, "Allocator"},
                 {"bytes", ByteCount, "Size"}}};
    ChosenBlocks chosen(profile, filter);
    for (const AllocationRow& row : storedRows<AllocationRow>(profile)) {
        if (chosen.contains(row.block)) {
            const std::string& label = profile.blocks()[row.block].label;
            table.rows.push_back(
                {cells(row.block, label, row.allocator, row.bytes), {.method = label, .block = row.block}});
        }
    }
    return table;
}

}  // namespace

Report memoryReport() {
    return {"memory", "an arena: a buffer of planned memory", memoryTable};
}

Report lifetimesReport() {
    return {"lifetimes", "a tensor in planned memory, with its lifetime and offset", lifetimesTable};
}

Report peakTensorsReport() {
    return {"peak-tensors", "a planned tensor that is alive at its arena's peak, largest first",
            peakTensorsTable};
}

Report allocationsReport() {
    return {"allocations", "an allocation that the application logged", allocationsTable};
}

}  // namespace etscope
