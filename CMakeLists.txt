cmake_minimum_required(VERSION 3.25)
project(etscope VERSION 0.1.0 DESCRIPTION "Profiling inspector for ExecuTorch" LANGUAGES CXX)

option(ETSCOPE_WINDOW "Build the desktop app, which needs Qt" ON)
option(ETSCOPE_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# The build tree mirrors an install prefix, so the programs find their data the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(GNUInstallDirs)
include(EtscopeTargets)
include(EtscopeDependencies)

add_subdirectory(model)
add_subdirectory(parsers)
add_subdirectory(resources)
if(ETSCOPE_WINDOW)
    add_subdirectory(views)
endif()
add_subdirectory(app)
if(ETSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
