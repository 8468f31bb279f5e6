#pragma once

#include <string_view>

#include "model/base/progress.h"
#include "model/store/database.h"

namespace etscope {

/// While it lives, a connection can only read, and stops when `progress` is cancelled.
class ReadOnlyScope {
public:
    ReadOnlyScope(const Database& database, const Progress& progress);
    ~ReadOnlyScope();
    ReadOnlyScope(const ReadOnlyScope&) = delete;
    ReadOnlyScope& operator=(const ReadOnlyScope&) = delete;

    /// Throws Error unless `sql` is one statement that only reads.
    Statement prepare(std::string_view sql) const;

private:
    const Database& database_;
    const Progress& progress_;
};

}  // namespace etscope
