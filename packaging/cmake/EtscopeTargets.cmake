find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

# Code for one kind of system lies in a folder named `posix` or `windows`.
if(WIN32)
    enable_language(RC)
    set(ETSCOPE_OTHER_SYSTEM posix)
else()
    set(ETSCOPE_OTHER_SYSTEM windows)
endif()

# Gives TARGET every source below the folders that follow, so a new file needs no build change.
# A unity build compiles many files as one unit: names private to a file must be unique in its target.
function(etscope_add_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
             "${folder}/*.cpp" "${folder}/*.h")
        list(FILTER sources EXCLUDE REGEX "(^|/)${ETSCOPE_OTHER_SYSTEM}/")
        target_sources(${target} PRIVATE ${sources})
        # The macros of windows.h must not reach other files.
        list(FILTER sources INCLUDE REGEX "(^|/)windows/")
        set_property(SOURCE ${sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 45)
    etscope_configure(${target})
endfunction()

# The include root, the options and the warnings that all of the project's own code is built with.
function(etscope_configure target)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
            # Designated initialisers leave members at their defaults on purpose.
            -Wno-missing-field-initializers
            # On Arm, a product and a sum would be rounded as one, and reports would differ from x86's.
            -ffp-contract=off)
    endif()
    # When it optimises, GCC 12 raises these inside std::string, std::vector and std::optional for correct code.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE
            -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized)
    endif()
    if(WIN32)
        etscope_configure_for_windows(${target})
    endif()
endfunction()

# A unity unit has more sections than a plain object file holds. Threads get Linux's 8 MB of stack, for which the
# limits on nesting are chosen.
function(etscope_configure_for_windows target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /bigobj /utf-8)
        target_link_options(${target} PRIVATE /STACK:8388608 /MANIFEST:NO)
    else()
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/packaging/windows/programs.rc")
        if(MINGW)
            set(paths "${PROJECT_SOURCE_DIR}/packaging/windows/utf8_paths.cpp")
            target_sources(${target} PRIVATE "${paths}")
            set_property(SOURCE "${paths}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
            # For that file, and for type_info::operator==, which GCC 12's header and library both define.
            target_link_options(${target} PRIVATE LINKER:--allow-multiple-definition)
        endif()
    endif()
endfunction()

# For code that is large and runs once.
set(ETSCOPE_NO_OPTIMISATION "$<IF:$<BOOL:${MSVC}>,/Od,-O0>")

# A script that starts the cross-built TARGET in its emulator, for whoever expects a program of this computer.
function(etscope_add_emulated target)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/emulated/${target}"
        CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:${target}>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()
