#include "parsers/pickle/torch_names.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace etscope::pickle {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

constexpr auto kDescribers = std::to_array<NamePair>({
    {"torch._utils", "_rebuild_tensor_v2"},
    {"torch._utils", "_rebuild_tensor_v3"},
    {"torch._utils", "_rebuild_parameter"},
    {"torch.storage", "_load_from_bytes"},
    {"torch.storage", "UntypedStorage"},
    {"collections", "OrderedDict"},
});

constexpr auto kStorageTypes = std::to_array<NamePair>({
    {"FloatStorage", "float32"},
    {"DoubleStorage", "float64"},
    {"HalfStorage", "float16"},
    {"BFloat16Storage", "bfloat16"},
    {"LongStorage", "int64"},
    {"IntStorage", "int32"},
    {"ShortStorage", "int16"},
    {"CharStorage", "int8"},
    {"ByteStorage", "uint8"},
    {"BoolStorage", "bool"},
});

constexpr std::size_t kMaxPickledRank = 64;

/// Empty for an untyped storage, and for a name that is no storage.
std::string_view storedDtype(std::string_view name) {
    const auto* found = std::ranges::find(kStorageTypes, name, &NamePair::first);
    return found == kStorageTypes.end() ? std::string_view() : found->second;
}

const Object& argumentOf(const Heap& heap, ObjectId tuple, std::size_t position, Object::Kind kind) {
    const std::vector<ObjectId>& items = heap.as(Object::Kind::Sequence, tuple).items;
    if (position >= items.size()) {
        refuse("a tensor's description is incomplete");
    }
    return heap.as(kind, items[position]);
}

std::vector<std::int64_t> integersIn(const Heap& heap, const Object& tuple) {
    if (tuple.items.size() > kMaxPickledRank) {
        refuse("a tensor has too many dimensions");
    }
    std::vector<std::int64_t> integers;
    for (const ObjectId item : tuple.items) {
        integers.push_back(heap.as(Object::Kind::Integer, item).integer);
    }
    return integers;
}

RawTensor viewOfStorage(const Heap& heap, ObjectId arguments, bool namesDtype) {
    RawTensor tensor = argumentOf(heap, arguments, 0, Object::Kind::Storage).tensor;
    const std::int64_t offset = argumentOf(heap, arguments, 1, Object::Kind::Integer).integer;
    tensor.sizes = integersIn(heap, argumentOf(heap, arguments, 2, Object::Kind::Sequence));
    tensor.strides = integersIn(heap, argumentOf(heap, arguments, 3, Object::Kind::Sequence));
    if (namesDtype) {
        tensor.dtype = argumentOf(heap, arguments, 6, Object::Kind::Name).text;
    }
    const std::int64_t width = elementBytes(tensor.dtype);
    if (width == 0 || offset < 0 || offset > std::ssize(tensor.data) / width || !elementCount(tensor.sizes) ||
        tensor.sizes.size() != tensor.strides.size()) {
        refuse("a tensor does not fit its storage");
    }
    tensor.data = tensor.data.subspan(offset * width);
    return tensor;
}

/// Three pickles of preamble, the storage's description, a list of its one key, its length and its bytes.
RawTensor nestedStorage(Heap& heap, Bytes bytes) {
    const StorageSource comesLater = [](std::string_view /*key*/) { return RawTensor(); };
    for (int preamble = 0; preamble < 3; ++preamble) {
        load(bytes, heap, comesLater);
    }
    RawTensor storage = heap.as(Object::Kind::Storage, load(bytes, heap, comesLater)).tensor;
    load(bytes, heap, comesLater);
    if (bytes.size() < sizeof(std::int64_t)) {
        refuse("it is truncated");
    }
    storage.data = bytes.subspan(sizeof(std::int64_t));
    return storage;
}

}  // namespace

Object knownName(std::string_view module, std::string_view name) {
    const bool isType = module == "torch" && (!storedDtype(name).empty() || elementBytes(name) > 0);
    if (!isType && std::ranges::count(kDescribers, NamePair(module, name)) == 0) {
        constexpr std::size_t kShown = 80;
        refuse(fmt::format("its pickle refers to {}.{}, and etscope reads only plain data",
                           module.substr(0, kShown), name.substr(0, kShown)));
    }
    return {.kind = Object::Kind::Name, .text = name};
}

Object describedObject(Heap& heap, ObjectId name, ObjectId arguments, bool mayNest) {
    const std::string_view called = heap.as(Object::Kind::Name, name).text;
    if (called == "OrderedDict") {
        return {Object::Kind::Dictionary};
    }
    if (called == "_rebuild_parameter") {
        return argumentOf(heap, arguments, 0, Object::Kind::Tensor);
    }
    if (called.starts_with("_rebuild_tensor")) {
        return {.kind = Object::Kind::Tensor,
                .tensor = viewOfStorage(heap, arguments, called.ends_with('3'))};
    }
    if (called != "_load_from_bytes" || !mayNest) {
        refuse(fmt::format("its pickle calls {}, and etscope reads only plain data", called));
    }
    const Bytes bytes = asBytes(argumentOf(heap, arguments, 0, Object::Kind::Text).text);
    return {.kind = Object::Kind::Storage, .tensor = nestedStorage(heap, bytes)};
}

Object persistentStorage(const Heap& heap, ObjectId description, const StorageSource& storages) {
    if (!storages || argumentOf(heap, description, 0, Object::Kind::Text).text != "storage") {
        refuse("it refers to an object outside itself");
    }
    RawTensor storage = storages(argumentOf(heap, description, 2, Object::Kind::Text).text);
    storage.dtype = storedDtype(argumentOf(heap, description, 1, Object::Kind::Name).text);
    return {.kind = Object::Kind::Storage, .tensor = std::move(storage)};
}

}  // namespace etscope::pickle
