// Our own format for a partitioner's reasons, which docs/fallbacks.md describes.
#pragma once

#include "model/base/bytes.h"
#include "parsers/refusals/refusal_words.h"

namespace etscope {

bool isRefusalList(Bytes text);

/// Throws FormatError.
void readRefusalList(Bytes text, const RefusalSink& add);

}  // namespace etscope
