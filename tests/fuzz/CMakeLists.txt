# Built by the `fuzz` preset, which instruments the whole tree.
add_executable(etscope-fuzz main.cpp ../support/dump_writer.cpp ../support/files.cpp ../support/packing.cpp)
etscope_add_sources(etscope-fuzz targets)
target_compile_definitions(etscope-fuzz PRIVATE ETSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(etscope-fuzz PRIVATE etscope_parsers etscope_schemas fmt::fmt PkgConfig::libzip ZLIB::ZLIB
    SQLite::SQLite3)
target_link_options(etscope-fuzz PRIVATE -fsanitize=fuzzer)
