// Reads pickles as data. It knows the few names that describe tensors, refuses all others and runs nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"
#include "model/base/id.h"
#include "model/records/tensors/raw_tensor.h"
#include "parsers/memory_budget.h"

namespace etscope::pickle {

using ObjectId = Id<struct PickleObjectTag>;

struct Object {
    enum class Kind { None, Integer, Real, Text, Sequence, Dictionary, Name, Storage, Tensor };

    Kind kind = Kind::None;
    std::int64_t integer = 0;
    double real = 0;
    /// A string or bytes, within the pickle; for a Name, the part after its module.
    std::string_view text;
    /// A dictionary's keys and values alternate. An object may hold itself.
    std::vector<ObjectId> items;
    /// A Storage has only a type and data.
    RawTensor tensor;
};

/// The objects of one or more pickles.
class Heap {
public:
    ObjectId add(Object object);
    void append(ObjectId container, ObjectId item);

    /// The reference lasts until the next add().
    const Object& operator[](ObjectId id) const { return objects_[id]; }
    /// Throws FormatError when it is of another kind.
    const Object& as(Object::Kind kind, ObjectId id) const;

    MemoryBudget& budget() { return budget_; }

private:
    IdVector<ObjectId, Object> objects_;
    MemoryBudget budget_;
};

/// What `torch.save` keeps beside the pickle: a storage's bytes by key, as a tensor's data and owner.
using StorageSource = std::function<RawTensor(std::string_view key)>;

/// Reads one pickle from the front of `bytes`, and moves `bytes` past it. Objects point into the bytes.
/// With no `storages`, a pickle carries them within itself. Throws FormatError.
ObjectId load(Bytes& bytes, Heap& heap, const StorageSource& storages);

[[noreturn]] void refuse(std::string_view cause);

}  // namespace etscope::pickle
