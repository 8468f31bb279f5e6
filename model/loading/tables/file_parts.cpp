#include "model/loading/tables/file_parts.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace etscope {
namespace {

/// Half-open, in bytes from the start of the file.
struct FileRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    std::int64_t overlap(FileRange other) const {
        return std::max<std::int64_t>(std::min(end, other.end) - std::max(begin, other.begin), 0);
    }
};

FileRange rangeIn(const Program& program, Bytes bytes) {
    const std::int64_t begin = offsetIn(program, bytes);
    return {begin, begin + std::ssize(bytes)};
}

}  // namespace

std::int64_t offsetIn(const Program& program, Bytes bytes) {
    return bytes.empty() ? 0 : bytes.data() - program.file.data();
}

std::string partName(const StoredItem& item) {
    switch (item.kind) {
        case StoredItem::Kind::Constant:
            return "constants";
        case StoredItem::Kind::InitialState:
            return "initial state";
        case StoredItem::Kind::DelegateBlob:
            return "delegate blobs (" + item.name + ")";
        case StoredItem::Kind::NamedData:
            return "named data";
        case StoredItem::Kind::TestData:
            break;
    }
    return "test cases";
}

FileParts divideFile(const Program& program) {
    std::vector<std::size_t> order(program.items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t item) { return rangeIn(program, program.items[item].bytes).begin; });

    FileParts result{.ownBytes = std::vector<std::int64_t>(order.size())};
    std::map<std::string, std::int64_t> totals{{"constants", 0}};
    // What the items leave of each of three ranges, which lie one within the next.
    std::int64_t inStructure = std::ssize(program.structure);
    std::int64_t inPte = std::ssize(program.pte);
    std::int64_t inFile = std::ssize(program.file);
    std::int64_t claimed = 0;
    for (const std::size_t item : order) {
        const FileRange whole = rangeIn(program, program.items[item].bytes);
        const FileRange own{std::max(whole.begin, claimed), std::max(whole.end, claimed)};
        claimed = own.end;
        result.ownBytes[item] = own.end - own.begin;
        totals[partName(program.items[item])] += result.ownBytes[item];
        inStructure -= own.overlap(rangeIn(program, program.structure));
        inPte -= own.overlap(rangeIn(program, program.pte));
        inFile -= result.ownBytes[item];
    }
    totals["program structure"] = inStructure;
    totals["padding"] = inPte - inStructure;
    if (inFile > inPte) {
        totals["bundle structure"] = inFile - inPte;
    }
    for (const auto& [name, bytes] : totals) {
        result.parts.push_back({name, bytes});
    }
    return result;
}

}  // namespace etscope
