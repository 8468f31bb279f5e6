// One function for each backend's file.
#pragma once

#include <memory>

#include "model/records/backend.h"

namespace etscope {

std::unique_ptr<const Backend> makeCoreMlBackend();
std::unique_ptr<const Backend> makeEthosUBackend();
std::unique_ptr<const Backend> makeNeutronBackend();
std::unique_ptr<const Backend> makeQnnBackend();
std::unique_ptr<const Backend> makeVgfBackend();
std::unique_ptr<const Backend> makeVulkanBackend();
std::unique_ptr<const Backend> makeXnnpackBackend();
/// For every backend that has no file of its own.
std::unique_ptr<const Backend> makeOtherBackend();

}  // namespace etscope
