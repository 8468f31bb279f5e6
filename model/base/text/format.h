// Numbers and names for people: three significant digits and a unit. Files get full precision elsewhere.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/base/time_scale.h"

namespace etscope {

/// `0.0123`, `1.20`, `1,230`: never fewer than all the digits before the point.
std::string formatNumber(double value);
std::string formatCount(std::int64_t count);
/// `1 run`, `36 runs`.
std::string formatCount(std::int64_t count, std::string_view noun);
/// `512`, `118 M`, `1.81 G`.
std::string formatLargeCount(std::int64_t count);
/// In the scale's unit if one is stated, else in the unit that suits the value: `12.3 µs`.
std::string formatDuration(FractionalTicks ticks, const TimeScale& scale);
/// `12.3%`, `<0.1%`.
std::string formatShare(double fraction);
/// `+12.3%`.
std::string formatChange(double fraction);
/// `1.20 MiB`.
std::string formatBytes(std::int64_t bytes);

/// `XNNPACK` for `XnnpackBackend`.
std::string backendTitle(std::string_view backendId);
/// For a narrow box: `mul` for `aten::mul.out` and `aten.mul.Tensor`, `Add` for `Add (ND)`.
std::string_view shortOperatorTitle(std::string_view name);
/// A long list of shapes as its first ones and its last, which is an output: `1x8x48 (5 more) 1x2x8x8`.
std::string briefShapes(std::string_view shapes);
/// The same with an arrow before the last `outputs` of them.
std::string briefShapes(std::string_view shapes, int outputs);
/// The first twelve digits of a hash. Any other name stays as it is.
std::string briefHash(std::string_view name);
/// The path, or `(root)`.
std::string moduleTitle(std::string_view path);
/// What a path adds to its parent's. A bare number says too little, so it keeps the name of its list.
std::string moduleTitleBelow(std::string_view parent, std::string_view path);
/// `model.py:12`, for a path that may come from any system.
std::string_view withoutFolders(std::string_view path);

}  // namespace etscope
