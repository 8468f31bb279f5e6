#include "parsers/program/weight_file_parser.h"

#include "model/records/tensors/raw_tensor.h"
#include "parsers/flat_access.h"
#include "parsers/input/storage/watched_file.h"
#include "parsers/memory_budget.h"
#include "schemas/weight_file_generated.h"

namespace etscope {
namespace {

class WeightFileReader {
public:
    explicit WeightFileReader(Bytes bytes) : bytes_(bytes) {}

    WeightFile read() {
        if (!flat::hasMark(bytes_, 4, "FT01FH01")) {
            throw FormatError("it is not a .ptd of ExecuTorch 0.6 to 1.6; export it again");
        }
        const auto headerBytes = flat::numberAt<std::uint64_t>(bytes_, 16);
        const Bytes tables = flat::slice(bytes_, headerBytes, flat::numberAt<std::uint64_t>(bytes_, 24));
        const Bytes structure = bytes_.first(headerBytes + tables.size());
        freeze(structure);
        if (flat::verifiedRoot<ptd::AnyRoot>(structure).old_segments() != nullptr) {
            const auto& root = flat::verifiedRoot<ptd::OldRoot>(structure);
            segments_ = root.segments();
            flat::forEach(root.tensors(), [&](const ptd::OldTensor* tensor) { addOld(*tensor); });
            flat::forEach(root.entries(), [&](const ptd::Entry* entry) { add(*entry); });
        } else {
            const auto& root = flat::verifiedRoot<ptd::Root>(structure);
            segments_ = root.segments();
            flat::forEach(root.entries(), [&](const ptd::Entry* entry) { add(*entry); });
        }
        file_.file = bytes_;
        return std::move(file_);
    }

private:
    Bytes segment(std::uint32_t index) const {
        const ptd::Segment* stored = flat::at(segments_, index, "a segment");
        return stored->size() == 0
                   ? bytes_.first(0)
                   : flat::slice(flat::from(bytes_, flat::numberAt<std::uint64_t>(bytes_, 32)),
                                 stored->offset(), stored->size());
    }

    TensorType typeOf(int scalarType, const std::vector<std::int64_t>& sizes) {
        budget_.spend(sizes.size(), sizeof(Extent));
        return {std::string(runtimeDtype(scalarType)), exactShape(sizes)};
    }

    void add(const flatbuffers::String* name, std::optional<TensorType> type, Bytes data) {
        budget_.spend(2, sizeof(ExternalWeight));
        file_.weights.push_back(
            {budget_.copy(flat::text(name)), std::move(type), data.data() - bytes_.data(), std::ssize(data)});
    }

    void add(const ptd::Entry& entry) {
        const ptd::Layout* layout = entry.layout();
        add(entry.key(),
            layout != nullptr
                ? std::optional(typeOf(layout->scalar_type(), flat::dimensions(layout->sizes())))
                : std::nullopt,
            segment(entry.segment()));
    }

    void addOld(const ptd::OldTensor& tensor) {
        const std::vector<std::int64_t> sizes = flat::dimensions(tensor.sizes());
        const TensorType type = typeOf(tensor.scalar_type(), sizes);
        add(tensor.name(), type,
            flat::slice(segment(tensor.segment()), tensor.offset(),
                        elementCount(sizes).value_or(0) * elementBytes(type.dtype)));
    }

    Bytes bytes_;
    MemoryBudget budget_;
    const flatbuffers::Vector<flatbuffers::Offset<ptd::Segment>>* segments_ = nullptr;
    WeightFile file_;
};

}  // namespace

WeightFile parseWeightFile(Bytes bytes) {
    return WeightFileReader(bytes).read();
}

}  // namespace etscope
