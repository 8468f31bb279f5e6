# Builds, as static libraries, the parts of etscope's dependencies that it uses. SOURCES holds a folder for each.
cmake_minimum_required(VERSION 3.25)
project(windows-libraries C CXX)

set(CMAKE_CXX_STANDARD 20)
set(BUILD_SHARED_LIBS OFF CACHE BOOL "")
add_compile_options(-O1 -w)

# Lets pkg-config find the library NAME as PACKAGE.
function(install_for_pkg_config name package version)
    file(WRITE "${PROJECT_BINARY_DIR}/${package}.pc" "Name: ${package}\nDescription:\nVersion: ${version}\n"
        "Cflags: -I${CMAKE_INSTALL_PREFIX}/include\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${ARGN}\n")
    install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig)
    install(TARGETS ${name})
endfunction()

# Lets find_package(NAME) find the target NAME::NAME.
function(install_for_cmake name)
    install(TARGETS ${name} EXPORT ${name}-config INCLUDES DESTINATION include)
    install(EXPORT ${name}-config NAMESPACE ${name}:: DESTINATION lib/cmake/${name})
endfunction()

add_library(sqlite3 "${SOURCES}/sqlite3/sqlite3.c")
target_compile_definitions(sqlite3 PRIVATE SQLITE_ENABLE_MATH_FUNCTIONS)
install(TARGETS sqlite3)
install(FILES "${SOURCES}/sqlite3/sqlite3.h" TYPE INCLUDE)

add_library(deflate "${SOURCES}/libdeflate/lib/crc32.c" "${SOURCES}/libdeflate/lib/utils.c"
    "${SOURCES}/libdeflate/lib/x86/cpu_features.c")
target_include_directories(deflate PRIVATE "${SOURCES}/libdeflate")
install_for_pkg_config(deflate libdeflate 1)
install(FILES "${SOURCES}/libdeflate/libdeflate.h" TYPE INCLUDE)

add_library(fmt "${SOURCES}/fmtlib/src/format.cc")
target_include_directories(fmt PRIVATE "${SOURCES}/fmtlib/include")
install_for_cmake(fmt)
install(DIRECTORY "${SOURCES}/fmtlib/include/" TYPE INCLUDE)

add_library(simdjson "${SOURCES}/simdjson/singleheader/simdjson.cpp")
install_for_cmake(simdjson)
install(FILES "${SOURCES}/simdjson/singleheader/simdjson.h" TYPE INCLUDE)

add_library(flatbuffers INTERFACE)
install_for_cmake(flatbuffers)

foreach(part IN ITEMS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD
        ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO)
    set(${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory("${SOURCES}/libzip" libzip)

# Debian's igraph lacks the BLAS, LAPACK and ARPACK that its own build demands. The one layout that etscope calls
# needs none of them, so only its files are compiled.
set(igraph "${SOURCES}/igraph")
file(STRINGS "${igraph}/IGRAPH_VERSION" PACKAGE_VERSION)
string(REPLACE "." ";" parts "${PACKAGE_VERSION}")
list(POP_FRONT parts PACKAGE_VERSION_MAJOR PACKAGE_VERSION_MINOR PACKAGE_VERSION_PATCH)
set(IGRAPH_INTEGER_SIZE 64)
foreach(feature IN ITEMS STRCASECMP STRNCASECMP STRDUP BUILTIN_OVERFLOW __UINT128_T)
    set(HAVE_${feature} ON)
endforeach()
foreach(header IN ITEMS config threading version)
    configure_file("${igraph}/include/igraph_${header}.h.in" igraph/igraph_${header}.h)
endforeach()
configure_file("${igraph}/src/config.h.in" igraph-private/config.h)
set(igraph_sources layout/sugiyama connectivity/components constructors/basic_constructors
    core/dqueue core/error core/indheap core/interruption core/matrix core/memory core/printing core/progress
    core/stack core/vector core/vector_list core/vector_ptr
    graph/adjlist graph/attributes graph/caching graph/graph_list graph/iterators graph/type_common
    graph/type_indexededgelist graph/visitors internal/qsort internal/qsort_r math/complex math/utils
    misc/feedback_arc_set misc/spanning_trees operators/subgraph
    properties/degrees properties/loops properties/multiplicity random/random random/rng_pcg32)
list(TRANSFORM igraph_sources REPLACE ".+" "${igraph}/src/\\0.c")
file(GLOB pcg_sources "${igraph}/vendor/pcg/*.c")
add_library(igraph ${igraph_sources} ${pcg_sources})
include(GenerateExportHeader)
generate_export_header(igraph EXPORT_FILE_NAME igraph/igraph_export.h)
target_include_directories(igraph PRIVATE "${igraph}/include" "${igraph}/src" "${igraph}/vendor"
    "${PROJECT_BINARY_DIR}/igraph" "${PROJECT_BINARY_DIR}/igraph-private")
install_for_pkg_config(igraph igraph ${PACKAGE_VERSION})
install(DIRECTORY "${igraph}/include/" "${PROJECT_BINARY_DIR}/igraph/" TYPE INCLUDE)
