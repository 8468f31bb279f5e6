add_library(etscope_parsers STATIC)
etscope_add_sources(etscope_parsers .)

# Each schema becomes "schemas/NAME_generated.h". Tests use the same headers to write files.
file(GLOB_RECURSE schemas CONFIGURE_DEPENDS *.fbs)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
foreach(schema IN LISTS schemas)
    cmake_path(GET schema STEM name)
    set(header "${generated}/schemas/${name}_generated.h")
    add_custom_command(OUTPUT "${header}" DEPENDS "${schema}"
        COMMAND "${FLATC_PROGRAM}" --cpp --scoped-enums -o "${generated}/schemas" "${schema}")
    list(APPEND headers "${header}")
endforeach()
add_library(etscope_schemas INTERFACE ${headers})
target_include_directories(etscope_schemas SYSTEM INTERFACE "${generated}")
if(TARGET flatbuffers::flatbuffers)
    target_link_libraries(etscope_schemas INTERFACE flatbuffers::flatbuffers)
else()
    target_link_libraries(etscope_schemas INTERFACE flatbuffers::flatbuffers_shared)
endif()

target_link_libraries(etscope_parsers
    PUBLIC etscope_model
    PRIVATE etscope_schemas simdjson::simdjson PkgConfig::libzip PkgConfig::libdeflate ZLIB::ZLIB fmt::fmt Threads::Threads)
