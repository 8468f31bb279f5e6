// Writes small .pte files whose one method is `forward`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schemas/program_generated.h"

namespace etscope::test {

class ProgramWriter {
public:
    // Each gives the new value's index. Tensors are float32.
    int planned(const std::vector<int>& sizes, std::uint32_t offset, std::uint32_t arena = 1);
    int unplanned(const std::vector<int>& sizes);
    int constant(const std::vector<float>& values);
    int tensorList(const std::vector<int>& values);
    int integer(std::int64_t value);

    /// `arguments` as the exporter writes them: outs last, then the return value once more.
    void kernel(const std::string& name, const std::vector<int>& arguments);
    /// With `scratchBytes`, the call asks for that much memory at offset 512 of arena 1.
    void delegate(const std::vector<int>& arguments, std::uint64_t scratchBytes = 0);
    void move(int from, int to);
    void jump(int condition, int destination);
    /// Lists the last instruction `count` more times, without writing it again.
    void repeatLast(std::size_t count) { steps_.insert(steps_.end(), count, steps_.back()); }

    /// Puts arena 1 on the second CUDA device.
    void useDevice() { devices_ = {pte::CreateArenaDevice(builder_, 1, 1, 1)}; }
    /// A planned tensor whose data lies in a .ptd file.
    int plannedWeight(std::uint32_t offset);

    std::string finish(const std::vector<int>& inputs, const std::vector<int>& outputs,
                       std::int64_t arenaBytes = 1024);

private:
    template <typename Table>
    int addValue(flatbuffers::Offset<Table> content);
    template <typename Table>
    void addStep(flatbuffers::Offset<Table> action);
    int addTensor(const std::vector<int>& sizes, std::uint32_t dataIndex,
                  flatbuffers::Offset<pte::Place> place);

    flatbuffers::FlatBufferBuilder builder_;
    std::vector<flatbuffers::Offset<pte::Value>> values_;
    std::vector<flatbuffers::Offset<pte::Step>> steps_;
    std::vector<flatbuffers::Offset<pte::ArenaDevice>> devices_;
    std::vector<flatbuffers::Offset<pte::Operator>> operators_;
    std::vector<flatbuffers::Offset<pte::InlineData>> constants_{pte::CreateInlineData(builder_)};
};

}  // namespace etscope::test
