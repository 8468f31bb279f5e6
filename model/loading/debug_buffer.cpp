#include "model/loading/debug_buffer.h"

#include <memory>
#include <string>

#include "model/queries/contents/logged_tensors.h"
#include "model/store/profile.h"

namespace etscope {

void attachDebugBuffer(Profile& profile, const Input<Bytes>& buffer) {
    // The next run overwrites the file. A copy keeps the tensors on show, but a large one costs too much.
    constexpr std::size_t kLargestCopied = std::size_t{256} << 20;
    if (!hasLoggedTensors(profile)) {
        return;
    }
    Input<Bytes> kept = buffer;
    if (buffer.content.size() <= kLargestCopied) {
        const auto copy = std::make_shared<const std::string>(asText(buffer.content));
        kept = {buffer.path, buffer.name, asBytes(*copy), copy};
    }
    profile.setDebugBuffer(std::make_shared<const Input<Bytes>>(std::move(kept)));
}

}  // namespace etscope
