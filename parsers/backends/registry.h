#pragma once

#include "model/records/backend.h"

namespace etscope {

BackendSet allBackends();

}  // namespace etscope
