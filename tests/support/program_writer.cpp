#include "tests/support/program_writer.h"

namespace etscope::test {

constexpr int kFloat32 = 6;

template <typename Table>
int ProgramWriter::addValue(flatbuffers::Offset<Table> content) {
    values_.push_back(pte::CreateValue(builder_, pte::ContentTraits<Table>::enum_value, content.Union()));
    return static_cast<int>(values_.size()) - 1;
}

template <typename Table>
void ProgramWriter::addStep(flatbuffers::Offset<Table> action) {
    steps_.push_back(pte::CreateStep(builder_, pte::ActionTraits<Table>::enum_value, action.Union()));
}

int ProgramWriter::addTensor(const std::vector<int>& sizes, std::uint32_t dataIndex,
                             flatbuffers::Offset<pte::Place> place) {
    return addValue(pte::CreateTensorDirect(builder_, kFloat32, &sizes, nullptr, dataIndex, place));
}

int ProgramWriter::planned(const std::vector<int>& sizes, std::uint32_t offset, std::uint32_t arena) {
    return addTensor(sizes, 0, pte::CreatePlace(builder_, arena, offset));
}

int ProgramWriter::unplanned(const std::vector<int>& sizes) {
    return addTensor(sizes, 0, {});
}

int ProgramWriter::constant(const std::vector<float>& values) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    constants_.push_back(
        pte::CreateInlineData(builder_, builder_.CreateVector(bytes, values.size() * sizeof(float))));
    return addTensor({static_cast<int>(values.size())}, static_cast<std::uint32_t>(constants_.size() - 1),
                     {});
}

int ProgramWriter::tensorList(const std::vector<int>& values) {
    return addValue(pte::CreateTensorListDirect(builder_, &values));
}

int ProgramWriter::integer(std::int64_t value) {
    return addValue(pte::CreateInt(builder_, value));
}

void ProgramWriter::kernel(const std::string& name, const std::vector<int>& arguments) {
    operators_.push_back(pte::CreateOperatorDirect(builder_, name.c_str(), name.ends_with('_') ? "" : "out"));
    addStep(pte::CreateKernelDirect(builder_, static_cast<int>(operators_.size()) - 1, &arguments));
}

int ProgramWriter::plannedWeight(std::uint32_t offset) {
    const std::vector sizes{4};
    const auto place = pte::CreatePlace(builder_, 1, offset);
    return addValue(pte::CreateTensorDirect(builder_, kFloat32, &sizes, nullptr, 0, place, 0,
                                            pte::CreateTensorExtraDirect(builder_, 0, "weight", 1)));
}

void ProgramWriter::delegate(const std::vector<int>& arguments, std::uint64_t scratchBytes) {
    const std::vector scratch{pte::CreateScratch(builder_, pte::CreatePlace(builder_, 1, 512), scratchBytes)};
    addStep(pte::CreateDelegateCallDirect(builder_, 0, &arguments, scratchBytes > 0 ? &scratch : nullptr));
}

void ProgramWriter::move(int from, int to) {
    addStep(pte::CreateMove(builder_, from, to));
}

void ProgramWriter::jump(int condition, int destination) {
    addStep(pte::CreateJump(builder_, condition, destination));
}

std::string ProgramWriter::finish(const std::vector<int>& inputs, const std::vector<int>& outputs,
                                  std::int64_t arenaBytes) {
    const std::vector<std::uint8_t> blob(10, 7);
    const std::vector blobs{pte::CreateInlineDataDirect(builder_, &blob)};
    const std::vector delegates{
        pte::CreateDelegateDirect(builder_, "TestBackend", pte::CreateBlobReference(builder_))};
    const std::vector chains{pte::CreateChainDirect(builder_, &steps_)};
    const std::vector<std::int64_t> arenas{0, arenaBytes};
    const std::vector plans{pte::CreatePlanDirect(builder_, "forward", &values_, &inputs, &outputs, &chains,
                                                  &operators_, &delegates, &arenas, &devices_)};
    pte::FinishRootBuffer(builder_, pte::CreateRootDirect(builder_, 0, &plans, &constants_, &blobs));
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
}

}  // namespace etscope::test
