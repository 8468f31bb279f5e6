#pragma once

#include "model/store/database.h"

namespace etscope {

/// Room for the tables and views of one query, in a database of its own beside the store, which stays
/// unchanged. All that is made in it is gone with it.
class ScratchSchema {
public:
    /// Tables go in this schema. Views go in `temp`, since only those may join two databases.
    static constexpr std::string_view kName = "reports";

    explicit ScratchSchema(const Database& store);
    ~ScratchSchema();
    ScratchSchema(const ScratchSchema&) = delete;
    ScratchSchema& operator=(const ScratchSchema&) = delete;

    Statement prepare(std::string_view sql) const { return {connection_, sql}; }
    void addView(std::string_view name, std::string_view select);

private:
    sqlite3* connection_;
    std::string cleanUp_;
};

}  // namespace etscope
