find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(utf8cpp REQUIRED)
# libzip's own CMake config demands its command-line tools.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
# For its CRC-32: zlib's took 7% of the time of opening a large record.
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

# The package changed the case of its name in release 23.
find_package(FlatBuffers CONFIG REQUIRED NAMES FlatBuffers flatbuffers Flatbuffers)
find_program(FLATC_PROGRAM flatc REQUIRED)

if(ETSCOPE_WINDOW OR ETSCOPE_TESTS)
    pkg_check_modules(igraph REQUIRED IMPORTED_TARGET igraph>=0.10)
endif()
if(ETSCOPE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
    find_package(QCustomPlot REQUIRED)
endif()
