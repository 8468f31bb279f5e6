// Run by the build: writes the bytes of a database with the store's empty tables, as a list of numbers.
#include <fstream>

#include <sqlite3.h>

#include "model/store/schema.h"

int main(int argc, char** argv) try {
    if (argc != 2) {
        return 2;
    }
    etscope::Database database;
    etscope::createSchema(database);
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        sqlite3_serialize(database.handle(), "main", &size, 0), sqlite3_free);
    std::ofstream out(argv[1]);
    for (const int byte : etscope::Bytes(bytes.get(), static_cast<std::size_t>(size))) {
        out << byte << ",\n";
    }
    return bytes && out.flush() ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}
