# Finds all that the build needs before it fails, so that one error names every missing package.

# Pairs of a variable that is true once something is found, and the Debian package that holds it.
set(needs
    CXX_PROGRAM g++
    PKG_CONFIG_FOUND pkg-config
    fmt_FOUND libfmt-dev
    SQLite3_FOUND libsqlite3-dev
    ZLIB_FOUND zlib1g-dev
    simdjson_FOUND libsimdjson-dev
    CLI11_FOUND libcli11-dev
    tsl-robin-map_FOUND robin-map-dev
    UTF8CPP_INCLUDE_DIR libutfcpp-dev
    libzip_FOUND libzip-dev
    libdeflate_FOUND libdeflate-dev
    FlatBuffers_FOUND libflatbuffers-dev
    FLATC_PROGRAM flatbuffers-compiler)
if(ETSCOPE_WINDOW OR ETSCOPE_TESTS)
    list(APPEND needs igraph_FOUND libigraph-dev)
endif()
if(ETSCOPE_WINDOW)
    list(APPEND needs Qt6Widgets_FOUND qt6-base-dev Qt6Svg_FOUND qt6-svg-dev QCustomPlot_FOUND libqcustomplot-dev)
endif()

# Without a compiler CMake cannot look for libraries, so all of them are named.
find_program(CXX_PROGRAM NAMES ${CMAKE_CXX_COMPILER} $ENV{CXX} c++ g++ clang++)
if(CXX_PROGRAM)
    enable_language(CXX)
    find_package(Threads REQUIRED)
    find_package(PkgConfig)
    find_package(fmt QUIET)
    find_package(SQLite3)
    find_package(ZLIB)
    find_package(simdjson QUIET)
    find_package(CLI11 QUIET)
    find_package(tsl-robin-map QUIET)
    # Not every distribution installs its CMake config.
    find_path(UTF8CPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp)
    # libzip's own CMake config demands its command-line tools.
    pkg_check_modules(libzip IMPORTED_TARGET libzip)
    # For its CRC-32: zlib's took 7% of the time of opening a large record.
    pkg_check_modules(libdeflate IMPORTED_TARGET libdeflate)

    # The package changed the case of its name in release 23.
    find_package(FlatBuffers QUIET CONFIG NAMES FlatBuffers flatbuffers Flatbuffers)
    find_program(FLATC_PROGRAM flatc)

    if(ETSCOPE_WINDOW OR ETSCOPE_TESTS)
        pkg_check_modules(igraph IMPORTED_TARGET igraph>=0.10)
    endif()
    if(ETSCOPE_WINDOW)
        find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS Widgets PrintSupport Svg)
        find_package(QCustomPlot)
    endif()
endif()

set(missing "")
while(needs)
    list(POP_FRONT needs found package)
    if(NOT ${found})
        string(APPEND missing " ${package}")
    endif()
endwhile()
if(missing)
    message(FATAL_ERROR "etscope cannot be built without the packages below. These are their names on Debian and "
        "Ubuntu; docs/install.md lists the libraries for other systems.\n  sudo apt install${missing}\n")
endif()

add_library(utf8cpp INTERFACE IMPORTED)
target_include_directories(utf8cpp INTERFACE "${UTF8CPP_INCLUDE_DIR}")
