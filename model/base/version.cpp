#include "model/base/version.h"

namespace etscope {

std::string_view version() {
    return ETSCOPE_VERSION;
}

}  // namespace etscope
