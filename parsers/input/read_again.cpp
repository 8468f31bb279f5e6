#include "parsers/input/read_again.h"

#include "parsers/input/discovery.h"
#include "parsers/input/storage/watched_file.h"

namespace etscope {

ReadAgain readerOf(const InputFile& file) {
    if (!file.content.source) {
        return [copy = file.content](const auto& use, const Progress& /*progress*/) { use(copy.bytes); };
    }
    return [origin = file.origin, loaded = file.content.source](const auto& use, const Progress& progress) {
        loaded->requireUnchanged();
        for (const InputFile& again : discoverFiles({.paths = {origin.path}}, progress).files) {
            if (again.origin.within == origin.within && again.content.source) {
                use(again.content.bytes);
                again.content.source->requireUnchanged();
                return loaded->requireUnchanged();
            }
        }
        throw origin.error("it could not be found when it was needed again; reopen the files");
    };
}

}  // namespace etscope
