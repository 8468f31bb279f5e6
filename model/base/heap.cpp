#include "model/base/heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace etscope {

void growHeapInLargeSteps() {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
    // That call also fixes this limit, which glibc would have raised by itself.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

}  // namespace etscope
