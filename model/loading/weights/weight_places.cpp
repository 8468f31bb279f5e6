#include "model/loading/weights/weight_places.h"

#include "model/loading/tables/file_parts.h"

namespace etscope {

WeightPlaces::WeightPlaces(const Bundle& bundle) : bundle_(bundle) {
    for (std::size_t item = 0; bundle.program && item < bundle.program->content.items.size(); ++item) {
        const StoredItem::Kind kind = bundle.program->content.items[item].kind;
        if (kind != StoredItem::Kind::DelegateBlob && kind != StoredItem::Kind::TestData) {
            ofItem(item);
        }
    }
    int number = 0;
    for (const Input<WeightFile>& file : bundle.weightFiles) {
        ++number;
        for (const ExternalWeight& weight : file.content.weights) {
            external_.emplace(weight.name, add({.fileNumber = number,
                                                .file = file.name,
                                                .part = std::string(kExternalPart),
                                                .key = weight.name,
                                                .offset = weight.offset,
                                                .bytes = weight.bytes}));
        }
    }
}

WeightId WeightPlaces::ofItem(std::size_t item) {
    const StoredItem& stored = bundle_.program->content.items[item];
    return inProgram(stored.bytes, partName(stored),
                     stored.kind == StoredItem::Kind::NamedData ? stored.name : "");
}

WeightId WeightPlaces::ofKey(std::string_view key, std::int64_t bytes) {
    const auto& named = bundle_.program->content.namedData;
    if (const auto found = named.find(key); found != named.end()) {
        return ofItem(found->second);
    }
    // A smaller weight of the same name is another model's.
    for (auto [entry, end] = external_.equal_range(key); entry != end; ++entry) {
        if (rows_[entry->second].bytes >= bytes) {
            return entry->second;
        }
    }
    const auto [known, isNew] = missing_.try_emplace(std::string(key), rows_.nextId());
    if (isNew) {
        rows_.add({.part = std::string(kExternalPart), .key = known->first, .bytes = bytes});
    }
    return known->second;
}

WeightId WeightPlaces::inBlob(Bytes bytes, std::string_view backend) {
    return inProgram(bytes, partName({StoredItem::Kind::DelegateBlob, std::string(backend)}), {});
}

std::optional<WeightId> WeightPlaces::find(int fileNumber, std::int64_t offset, std::int64_t bytes) const {
    const auto found = byPlace_.find({fileNumber, offset, bytes});
    return found != byPlace_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<WeightId> WeightPlaces::findMissing(std::string_view key) const {
    const auto found = missing_.find(key);
    return found != missing_.end() ? std::optional(found->second) : std::nullopt;
}

Bytes WeightPlaces::bytesOf(const WeightRow& weight) const {
    const auto number = static_cast<std::size_t>(*weight.fileNumber);
    const Bytes file =
        number == 0 ? bundle_.program->content.file : bundle_.weightFiles[number - 1].content.file;
    return file.subspan(static_cast<std::size_t>(weight.offset), static_cast<std::size_t>(weight.bytes));
}

WeightId WeightPlaces::add(WeightRow row) {
    const auto [known, isNew] =
        byPlace_.try_emplace({*row.fileNumber, row.offset, row.bytes}, rows_.nextId());
    if (isNew) {
        rows_.add(std::move(row));
    }
    return known->second;
}

WeightId WeightPlaces::inProgram(Bytes bytes, std::string part, std::string key) {
    return add({.fileNumber = 0,
                .file = bundle_.program->name,
                .part = std::move(part),
                .key = std::move(key),
                .offset = offsetIn(bundle_.program->content, bytes),
                .bytes = std::ssize(bytes)});
}

}  // namespace etscope
