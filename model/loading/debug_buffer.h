#pragma once

#include "model/records/bundle.h"

namespace etscope {

class Profile;

/// Keeps a debug buffer with a profile that has logged tensors, so that their values can be shown.
void attachDebugBuffer(Profile& profile, const Input<Bytes>& buffer);

}  // namespace etscope
