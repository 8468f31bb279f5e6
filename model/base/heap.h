#pragma once

namespace etscope {

/// For the start of a program. glibc grows a thread's heap a page at a time, with a system call for each,
/// which took 6% of the time of opening a large graph. Pages that are never used cost no memory.
void growHeapInLargeSteps();

}  // namespace etscope
