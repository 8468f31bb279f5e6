add_library(etscope_model STATIC)
etscope_add_sources(etscope_model .)
target_link_libraries(etscope_model
    PUBLIC tsl::robin_map
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB fmt::fmt utf8cpp Threads::Threads)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS ETSCOPE_VERSION="${PROJECT_VERSION}")

# A library of its own, since loading igraph and what it needs would slow the start of the command line.
get_target_property(model_sources etscope_model SOURCES)
list(FILTER model_sources EXCLUDE REGEX "display/graph/")
set_property(TARGET etscope_model PROPERTY SOURCES ${model_sources})
if(ETSCOPE_WINDOW OR ETSCOPE_TESTS)
    add_library(etscope_graph STATIC)
    etscope_add_sources(etscope_graph display/graph)
    target_link_libraries(etscope_graph PUBLIC etscope_model PRIVATE PkgConfig::igraph fmt::fmt)
endif()

# For store/empty_store.cpp.
add_executable(etscope-write-empty-store ../packaging/tools/write_empty_store.cpp
    base/text/escape.cpp store/database.cpp store/rows.cpp store/schema.cpp)
etscope_configure(etscope-write-empty-store)
target_compile_options(etscope-write-empty-store PRIVATE ${ETSCOPE_NO_OPTIMISATION})
target_link_libraries(etscope-write-empty-store PRIVATE SQLite::SQLite3 fmt::fmt utf8cpp)
set_target_properties(etscope-write-empty-store PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT empty_store.inc COMMAND etscope-write-empty-store empty_store.inc
    DEPENDS etscope-write-empty-store)
target_sources(etscope_model PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/empty_store.inc")
set_source_files_properties(store/empty_store.cpp PROPERTIES
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)
