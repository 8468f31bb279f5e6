#include "parsers/pickle/pickle.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "parsers/pickle/torch_names.h"

namespace etscope::pickle {
namespace {

using Kind = Object::Kind;

enum class Opcode : std::uint8_t {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    Bytes4 = 'B',
    Bytes1 = 'C',
    Real = 'G',
    Signed4 = 'J',
    Unsigned1 = 'K',
    Unsigned2 = 'M',
    None = 'N',
    PersistentId = 'Q',
    Reduce = 'R',
    Text4 = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Appends = 'e',
    Get1 = 'h',
    Get4 = 'j',
    Put1 = 'q',
    Put4 = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDictionary = '}',
    Protocol = 0x80,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    True = 0x88,
    False = 0x89,
    Long = 0x8a,
    Text1 = 0x8c,
    Bytes8 = 0x8e,
    StackGlobal = 0x93,
    Memoize = 0x94,
    Frame = 0x95,
};

class Machine {
public:
    Machine(Bytes& bytes, Heap& heap, const StorageSource& storages)
        : bytes_(bytes), heap_(heap), storages_(storages) {}

    ObjectId run() {
        for (auto code = Opcode(number(1)); code != Opcode::Stop; code = Opcode(number(1))) {
            // Pays for the stack, the marks and the memo, of which a step adds at most one entry.
            heap_.budget().spend(4 * sizeof(void*));
            if (!pushLiteral(code) && !buildContainer(code) && !useMemo(code) && !useName(code)) {
                refuse(fmt::format("its pickle has the opcode {:#04x}, and etscope reads only plain data",
                                   static_cast<int>(code)));
            }
        }
        return pop();
    }

private:
    std::string_view take(std::uint64_t count) {
        if (count > bytes_.size()) {
            refuse("it is truncated");
        }
        return asText(std::exchange(bytes_, bytes_.subspan(count)).first(count));
    }

    std::uint64_t number(std::size_t width) {
        std::uint64_t value = 0;
        const Bytes digits = asBytes(take(width));
        std::for_each(digits.rbegin(), digits.rend(),
                      [&](std::uint8_t digit) { value = value << 8U | digit; });
        return value;
    }

    std::string_view line() {
        const std::string_view text = take(asText(bytes_).find('\n'));
        take(1);
        return text;
    }

    void push(Object object) { stack_.push_back(heap_.add(std::move(object))); }
    void pushInteger(std::integral auto value) { push({Kind::Integer, static_cast<std::int64_t>(value)}); }
    void pushText(std::size_t lengthWidth) { push({.kind = Kind::Text, .text = take(number(lengthWidth))}); }

    ObjectId top() const {
        if (stack_.empty()) {
            refuse("its pickle is damaged (it pops an empty stack)");
        }
        return stack_.back();
    }

    ObjectId pop() {
        const ObjectId id = top();
        stack_.pop_back();
        return id;
    }

    std::vector<ObjectId> popSeveral(std::size_t count) {
        if (count > stack_.size()) {
            refuse("its pickle is damaged (it pops an empty stack)");
        }
        const auto first = stack_.end() - static_cast<std::ptrdiff_t>(count);
        std::vector<ObjectId> items(first, stack_.end());
        stack_.erase(first, stack_.end());
        return items;
    }

    std::vector<ObjectId> popToMark() {
        if (marks_.empty()) {
            refuse("its pickle is damaged (a mark is missing)");
        }
        const std::size_t mark = marks_.back();
        marks_.pop_back();
        return popSeveral(stack_.size() - mark);
    }

    void pushLong() {
        const std::size_t width = number(1);
        if (width == 0 || width > sizeof(std::int64_t)) {
            // The only longer one is a magic number, which nothing reads.
            take(width);
            push({width == 0 ? Kind::Integer : Kind::None});
            return;
        }
        const std::size_t unused = 64 - 8 * width;
        pushInteger(static_cast<std::int64_t>(number(width) << unused) >> unused);
    }

    void pushReal() {
        std::uint64_t bits = 0;
        for (const std::uint8_t digit : asBytes(take(sizeof bits))) {
            bits = bits << 8U | digit;
        }
        push({.kind = Kind::Real, .real = std::bit_cast<double>(bits)});
    }

    bool pushLiteral(Opcode code) {
        switch (code) {
            case Opcode::Protocol:
                take(1);
                break;
            case Opcode::Frame:
                take(8);
                break;
            case Opcode::None:
                push({});
                break;
            case Opcode::True:
                pushInteger(1);
                break;
            case Opcode::False:
                pushInteger(0);
                break;
            case Opcode::Unsigned1:
                pushInteger(number(1));
                break;
            case Opcode::Unsigned2:
                pushInteger(number(2));
                break;
            case Opcode::Signed4:
                pushInteger(static_cast<std::int32_t>(number(4)));
                break;
            case Opcode::Long:
                pushLong();
                break;
            case Opcode::Real:
                pushReal();
                break;
            case Opcode::Text1:
            case Opcode::Bytes1:
                pushText(1);
                break;
            case Opcode::Text4:
            case Opcode::Bytes4:
                pushText(4);
                break;
            case Opcode::Bytes8:
                pushText(8);
                break;
            default:
                return false;
        }
        return true;
    }

    void extend(Kind kind, const std::vector<ObjectId>& items) {
        heap_.as(kind, top());
        if (kind == Kind::Dictionary && items.size() % 2 != 0) {
            refuse("its pickle is damaged (a key has no value)");
        }
        for (const ObjectId item : items) {
            heap_.append(top(), item);
        }
    }

    void pushTuple(std::vector<ObjectId> items) { push({.kind = Kind::Sequence, .items = std::move(items)}); }

    bool buildContainer(Opcode code) {
        switch (code) {
            case Opcode::Mark:
                marks_.push_back(stack_.size());
                break;
            case Opcode::EmptyList:
            case Opcode::EmptyTuple:
                pushTuple({});
                break;
            case Opcode::Tuple1:
                pushTuple(popSeveral(1));
                break;
            case Opcode::Tuple2:
                pushTuple(popSeveral(2));
                break;
            case Opcode::Tuple3:
                pushTuple(popSeveral(3));
                break;
            case Opcode::Tuple:
                pushTuple(popToMark());
                break;
            case Opcode::EmptyDictionary:
                push({Kind::Dictionary});
                break;
            case Opcode::Append:
                extend(Kind::Sequence, popSeveral(1));
                break;
            case Opcode::Appends:
                extend(Kind::Sequence, popToMark());
                break;
            case Opcode::SetItem:
                extend(Kind::Dictionary, popSeveral(2));
                break;
            case Opcode::SetItems:
                extend(Kind::Dictionary, popToMark());
                break;
            // It sets attributes, which hold no values.
            case Opcode::Build:
                pop();
                break;
            default:
                return false;
        }
        return true;
    }

    void recall(std::uint64_t key) {
        const auto found = memo_.find(key);
        if (found == memo_.end()) {
            refuse("its pickle is damaged (it refers to an undefined object)");
        }
        stack_.push_back(found->second);
    }

    bool useMemo(Opcode code) {
        switch (code) {
            case Opcode::Memoize:
                memo_.insert_or_assign(memo_.size(), top());
                break;
            case Opcode::Put1:
                memo_.insert_or_assign(number(1), top());
                break;
            case Opcode::Put4:
                memo_.insert_or_assign(number(4), top());
                break;
            case Opcode::Get1:
                recall(number(1));
                break;
            case Opcode::Get4:
                recall(number(4));
                break;
            default:
                return false;
        }
        return true;
    }

    bool useName(Opcode code) {
        if (code == Opcode::Global) {
            const std::string_view module = line();
            push(knownName(module, line()));
        } else if (code == Opcode::StackGlobal) {
            const std::vector<ObjectId> parts = popSeveral(2);
            push(knownName(heap_.as(Kind::Text, parts[0]).text, heap_.as(Kind::Text, parts[1]).text));
        } else if (code == Opcode::Reduce) {
            const std::vector<ObjectId> call = popSeveral(2);
            push(describedObject(heap_, call[0], call[1], !storages_));
        } else if (code == Opcode::PersistentId) {
            push(persistentStorage(heap_, pop(), storages_));
        } else {
            return false;
        }
        return true;
    }

    Bytes& bytes_;
    Heap& heap_;
    const StorageSource& storages_;
    std::vector<ObjectId> stack_;
    std::vector<std::size_t> marks_;
    std::unordered_map<std::uint64_t, ObjectId> memo_;
};

}  // namespace

ObjectId Heap::add(Object object) {
    budget_.spend(2 * sizeof object + 2 * sizeof(std::int64_t) * object.tensor.sizes.size());
    return objects_.add(std::move(object));
}

void Heap::append(ObjectId container, ObjectId item) {
    objects_[container].items.push_back(item);
}

const Object& Heap::as(Object::Kind kind, ObjectId id) const {
    if (objects_[id].kind != kind) {
        refuse("its pickle has an object of an unexpected type");
    }
    return objects_[id];
}

ObjectId load(Bytes& bytes, Heap& heap, const StorageSource& storages) {
    return Machine(bytes, heap, storages).run();
}

void refuse(std::string_view cause) {
    throw FormatError(std::string(cause));
}

}  // namespace etscope::pickle
