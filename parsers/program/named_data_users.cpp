#include "parsers/program/named_data_users.h"

#include <bitset>
#include <string_view>
#include <unordered_map>

namespace etscope {
namespace {

constexpr std::size_t kLargestSearchedBlob = std::size_t{2} << 20;
constexpr std::size_t kMostBytesSearched = std::size_t{16} << 20;

class KeyFinder {
public:
    explicit KeyFinder(const std::vector<StoredItem>& items) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            const std::string& key = items[index].name;
            if (items[index].kind == StoredItem::Kind::NamedData && !key.empty() &&
                key.size() < lengths_.size()) {
                unclaimed_.emplace(key, index);
                lengths_.set(key.size());
            }
        }
    }

    void claim(Instruction& call) {
        const std::string_view blob = asText(call.blob);
        if (unclaimed_.empty() || blob.size() > kLargestSearchedBlob || searched_ > kMostBytesSearched) {
            return;
        }
        searched_ += blob.size();
        // A string is aligned to four bytes, and follows its length.
        for (std::size_t position = 0; position + 4 < blob.size(); position += 4) {
            const std::size_t length = call.blob[position];
            if (!lengths_[length] || blob[position + 1] != 0) {
                continue;
            }
            if (const auto found = unclaimed_.find(blob.substr(position + 4, length));
                found != unclaimed_.end()) {
                call.namedData.push_back(found->second);
                unclaimed_.erase(found);
            }
        }
    }

private:
    std::unordered_map<std::string_view, std::size_t> unclaimed_;
    std::bitset<256> lengths_;
    std::size_t searched_ = 0;
};

}  // namespace

void findNamedDataUsers(Program& program) {
    KeyFinder finder(program.items);
    for (ProgramMethod& method : program.methods) {
        for (Instruction& instruction : method.instructions) {
            finder.claim(instruction);
        }
    }
}

}  // namespace etscope
