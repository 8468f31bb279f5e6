#include "model/store/scratch_schema.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace etscope {

ScratchSchema::ScratchSchema(const Database& store)
    : connection_(store.handle()), cleanUp_(fmt::format("DETACH {}", kName)) {
    prepare(fmt::format("ATTACH ':memory:' AS {}", kName)).run();
}

ScratchSchema::~ScratchSchema() {
    sqlite3_exec(connection_, cleanUp_.c_str(), nullptr, nullptr, nullptr);
}

void ScratchSchema::addView(std::string_view name, std::string_view select) {
    prepare(fmt::format("CREATE TEMP VIEW {} AS {}", name, select)).run();
    cleanUp_.insert(0, fmt::format("DROP VIEW temp.{};", name));
}

}  // namespace etscope
