find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

# Gives TARGET every source below the folders that follow, so a new file needs no build change.
# A unity build compiles many files as one unit: names private to a file must be unique in its target.
function(etscope_add_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
             "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${sources})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 45)
    etscope_configure(${target})
endfunction()

# The include root and the warnings that all of the project's own code is built with.
function(etscope_configure target)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        # Designated initialisers leave members at their defaults on purpose.
        -Wno-missing-field-initializers)
    # When it optimises, GCC 12 raises these inside std::string, std::vector and std::optional for correct code.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE
            -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized)
    endif()
endfunction()
