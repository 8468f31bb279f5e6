#include "parsers/pickle/references.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "parsers/pickle/pickle.h"
#include "parsers/zip/zip_archive.h"

namespace etscope {
namespace {

constexpr std::uint64_t kMaxReferenceBytes = std::uint64_t{256} << 20;
constexpr int kMaxOutputNesting = 16;

class ReferenceReader {
public:
    /// `owner` keeps alive the data of tensors that have no owner of their own.
    ReferenceReader(Bytes bytes, const pickle::StorageSource& storages, std::shared_ptr<const void> owner)
        : root_(pickle::load(bytes, heap_, storages)), owner_(std::move(owner)) {}

    References read() {
        References references;
        const pickle::Object& root = heap_[root_];
        if (root.kind == Kind::Dictionary) {
            for (std::size_t key = 0; key < root.items.size(); key += 2) {
                references[heap_.budget().copy(heap_.as(Kind::Text, root.items[key]).text)] =
                    cases(root.items[key + 1]);
            }
        } else if (root.kind != Kind::None) {
            references["forward"] = cases(root_);
        }
        return references;
    }

private:
    using Kind = pickle::Object::Kind;

    std::vector<std::vector<RawTensor>> cases(pickle::ObjectId list) {
        std::vector<std::vector<RawTensor>> outputs;
        if (heap_[list].kind != Kind::Sequence) {
            flatten(list, outputs.emplace_back(), 0);
            return outputs;
        }
        for (const pickle::ObjectId testCase : heap_[list].items) {
            flatten(testCase, outputs.emplace_back(), 0);
        }
        return outputs;
    }

    void flatten(pickle::ObjectId id, std::vector<RawTensor>& outputs, int depth) {
        const pickle::Object& object = heap_[id];
        heap_.budget().spend(2 * (sizeof(RawTensor) + sizeof(std::int64_t) * object.tensor.sizes.size()));
        if (depth > kMaxOutputNesting) {
            pickle::refuse("its lists are nested too deeply");
        }
        if (object.kind == Kind::Sequence || object.kind == Kind::Dictionary) {
            const std::size_t step = object.kind == Kind::Dictionary ? 2 : 1;
            for (std::size_t item = step - 1; item < object.items.size(); item += step) {
                flatten(object.items[item], outputs, depth + 1);
            }
        } else if (object.kind == Kind::Tensor) {
            RawTensor& tensor = outputs.emplace_back(object.tensor);
            tensor.owner = tensor.owner ? tensor.owner : owner_;
        } else if (object.kind == Kind::Integer) {
            outputs.push_back(integerTensor(object.integer));
        } else {
            outputs.push_back(object.kind == Kind::Real ? realTensor(object.real) : RawTensor());
        }
    }

    pickle::Heap heap_;
    pickle::ObjectId root_;
    std::shared_ptr<const void> owner_;
};

References readTorchArchive(Bytes bytes) {
    constexpr std::string_view kPickleName = "data.pkl";
    const ZipArchive archive(bytes);
    const auto main = std::ranges::find_if(
        archive.entries(), [&](const ZipEntry& entry) { return entry.name.ends_with(kPickleName); });
    if (main == archive.entries().end()) {
        pickle::refuse("it holds no data.pkl");
    }
    const std::string folder = main->name.substr(0, main->name.size() - kPickleName.size());
    if (const ZipEntry* order = archive.find(folder + "byteorder");
        order && archive.head(*order, 3) == "big") {
        pickle::refuse("it was saved on a big-endian machine");
    }
    const std::string description = archive.read(*main, kMaxReferenceBytes);
    std::uint64_t room = kMaxReferenceBytes - description.size();
    std::map<const ZipEntry*, std::shared_ptr<const std::string>> loaded;
    const auto storage = [&](std::string_view key) {
        const ZipEntry* entry =
            key.size() < 256 ? archive.find(folder + "data/" + std::string(key)) : nullptr;
        if (entry == nullptr) {
            pickle::refuse("a tensor's data is missing");
        }
        std::shared_ptr<const std::string>& data = loaded[entry];
        if (!data) {
            data = std::make_shared<const std::string>(archive.read(*entry, room));
            room -= data->size();
        }
        return RawTensor{.data = asBytes(*data), .owner = data};
    };
    return ReferenceReader(asBytes(description), storage, nullptr).read();
}

}  // namespace

References parseReferences(std::string content) {
    if (ZipArchive::hasSignature(asBytes(content))) {
        return readTorchArchive(asBytes(content));
    }
    const auto owner = std::make_shared<const std::string>(std::move(content));
    return ReferenceReader(asBytes(*owner), nullptr, owner).read();
}

References readRecordedReferences(Bytes record) {
    const ZipArchive archive(record);
    const ZipEntry* entry = archive.find("reference_outputs");
    return entry != nullptr ? parseReferences(archive.read(*entry, kMaxReferenceBytes)) : References();
}

}  // namespace etscope
