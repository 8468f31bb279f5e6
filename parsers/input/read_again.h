#pragma once

#include "model/records/read_again.h"
#include "parsers/input/input_file.h"

namespace etscope {

/// Keeps no mapping of the file, since one may make writers wait. It does keep what was unpacked or piped.
ReadAgain readerOf(const InputFile& file);

}  // namespace etscope
