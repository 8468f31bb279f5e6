#pragma once

#include "model/records/partitioners/partitioner.h"

namespace etscope {

const Partitioner& xnnpackPartitioner();

}  // namespace etscope
