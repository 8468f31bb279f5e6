// recording.json, which lies beside the dumps that etscope recorded. docs/record.md gives its form.
#pragma once

#include <string>

#include "model/base/bytes.h"
#include "model/records/recording.h"

namespace etscope {

bool isRecordingDescription(Bytes head);

/// Each series has at least one run. Throws FormatError.
Recording parseRecordingDescription(Bytes text);

std::string recordingDescriptionText(const Recording& recording);

}  // namespace etscope
