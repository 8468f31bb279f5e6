#include "model/store/empty_store.h"

#include <new>

#include <sqlite3.h>

namespace etscope {

Database emptyStore() {
    static const unsigned char image[]{
#include <empty_store.inc>
    };
    const Database original;
    Database copy;
    if (sqlite3_deserialize(original.handle(), "main", const_cast<unsigned char*>(image), sizeof image,
                            sizeof image, SQLITE_DESERIALIZE_READONLY) != SQLITE_OK) {
        throw std::bad_alloc();
    }
    sqlite3_backup* backup = sqlite3_backup_init(copy.handle(), "main", original.handle(), "main");
    const int status = backup != nullptr ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    if (status != SQLITE_DONE) {
        throw std::bad_alloc();
    }
    return copy;
}

}  // namespace etscope
