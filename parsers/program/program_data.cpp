#include "parsers/program/program_data.h"

#include "parsers/flat_access.h"
#include "parsers/program/freeze_tables.h"

namespace etscope {

ProgramData::ProgramData(Program& program, MemoryBudget& budget) : program_(program), budget_(budget) {
    program.structure = program.pte;
    if (flat::hasMark(program.pte, 8, "eh00")) {
        program.structure = flat::slice(program.pte, 0, flat::numberAt<std::uint64_t>(program.pte, 16));
        segmentBase_ = flat::numberAt<std::uint64_t>(program.pte, 24);
    }
    freezeProgramTables(program.structure);
    root_ = &flat::verifiedRoot<pte::Root>(program.structure);
    // A file that was cut among its weights must not pass as whole.
    for (std::uint32_t index = 0; index < flat::count(root_->segments()); ++index) {
        segment(index);
    }
    flat::forEach(root_->named_data(), [&](const pte::NamedSegment* named) {
        const std::string_view key = flat::text(named->key());
        program_.namedData.emplace(budget_.copy(key),
                                   add(StoredItem::Kind::NamedData, key, segment(named->segment())));
    });
}

std::size_t ProgramData::tensorItem(const pte::Tensor& tensor, std::int64_t bytes) {
    const bool isState = tensor.place() != nullptr;
    Bytes rest;
    if (isState) {
        const std::uint64_t list = tensor.extra() != nullptr ? tensor.extra()->state_segment() : 0;
        rest = segmentFrom(*flat::at(root_->initial_states(), list, "initial values"), tensor.data_index());
    } else if (root_->constants() != nullptr && flat::count(root_->constants()->offsets()) > 0) {
        rest = segmentFrom(*root_->constants(), tensor.data_index());
    } else {
        rest = flat::bytesOf(flat::at(root_->inline_constants(), tensor.data_index(), "a constant")->bytes());
    }
    // Packed types store fewer bytes than their sizes say.
    return add(isState ? StoredItem::Kind::InitialState : StoredItem::Kind::Constant, {},
               rest.first(std::min(rest.size(), static_cast<std::size_t>(bytes))));
}

Bytes ProgramData::blob(const pte::Delegate& delegate) {
    const pte::BlobReference* reference = delegate.blob();
    if (reference == nullptr) {
        flat::damaged("a delegate has no data");
    }
    const Bytes bytes =
        reference->in_segment() != 0
            ? segment(reference->index())
            : flat::bytesOf(flat::at(root_->inline_blobs(), reference->index(), "a blob")->bytes());
    add(StoredItem::Kind::DelegateBlob, flat::text(delegate.backend()), bytes);
    return bytes;
}

Bytes ProgramData::segment(std::uint32_t index) const {
    const pte::Segment* segment = flat::at(root_->segments(), index, "a segment");
    if (segment->size() == 0) {
        return {};
    }
    if (!segmentBase_) {
        flat::damaged("it lists segments but has no header for them");
    }
    return flat::slice(flat::from(program_.pte, *segmentBase_), segment->offset(), segment->size());
}

Bytes ProgramData::segmentFrom(const pte::SegmentParts& parts, std::uint32_t index) const {
    const Bytes bytes = segment(parts.segment());
    const std::uint64_t offset = flat::at(parts.offsets(), index, "a tensor's data");
    if (offset > bytes.size()) {
        flat::damaged("a tensor lies outside its segment");
    }
    return bytes.subspan(offset);
}

std::size_t ProgramData::add(StoredItem::Kind kind, std::string_view name, Bytes bytes) {
    const auto [place, isNew] =
        itemByPlace_.try_emplace({kind, bytes.data(), bytes.size()}, program_.items.size());
    if (isNew) {
        budget_.spend(3, sizeof(StoredItem));
        program_.items.push_back({kind, budget_.copy(name), bytes});
    }
    return place->second;
}

}  // namespace etscope
