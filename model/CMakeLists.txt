add_library(etscope_model STATIC)
etscope_add_sources(etscope_model .)
target_link_libraries(etscope_model
    PUBLIC tsl::robin_map
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB fmt::fmt utf8cpp Threads::Threads)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS ETSCOPE_VERSION="${PROJECT_VERSION}")
