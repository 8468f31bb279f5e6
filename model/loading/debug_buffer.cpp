#include "model/loading/debug_buffer.h"

#include <memory>
#include <vector>

#include "model/queries/contents/logged_tensors.h"
#include "model/store/profile.h"

namespace etscope {

void attachDebugBuffer(Profile& profile, const Input<Bytes>& buffer) {
    // The next run overwrites the file, and a mapping would change, or vanish, with it.
    constexpr std::size_t kLargestCopied = std::size_t{256} << 20;
    struct Kept {
        Bytes bytes;
        std::shared_ptr<const void> owner;
        std::vector<std::uint8_t> copy;
    };
    if (!hasLoggedTensors(profile)) {
        return;
    }
    const auto kept = std::make_shared<Kept>();
    if (buffer.content.size() <= kLargestCopied) {
        kept->copy.assign(buffer.content.begin(), buffer.content.end());
        kept->bytes = kept->copy;
    } else {
        *kept = {buffer.content, buffer.owner};
    }
    profile.setDebugBuffer({kept, &kept->bytes});
}

}  // namespace etscope
