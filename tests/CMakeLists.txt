find_package(Catch2 REQUIRED)

# Test code is large and runs once, so compiling it quickly matters more than running it quickly.
add_compile_options(${ETSCOPE_NO_OPTIMISATION})

add_library(etscope_test_support STATIC)
etscope_add_sources(etscope_test_support support)
set_source_files_properties(support/catch_runner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(etscope_test_support PRIVATE ETSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(etscope_test_support PUBLIC etscope_parsers etscope_schemas fmt::fmt Catch2::Catch2
    PRIVATE PkgConfig::libzip ZLIB::ZLIB)

add_executable(etscope-tests main.cpp fuzz/mutation_test.cpp)
etscope_add_sources(etscope-tests fuzz/targets model parsers app)
target_link_libraries(etscope-tests
    PRIVATE etscope_test_support etscope_cli etscope_graph PkgConfig::libzip ZLIB::ZLIB SQLite::SQLite3)
# Cancelling is tried on the real program, since it takes a signal.
add_dependencies(etscope-tests etscope-cli)
set(cli "$<TARGET_FILE:etscope-cli>")
if(WIN32)
    add_executable(etscope-stand-in windows/stand_in.cpp)
    etscope_configure(etscope-stand-in)
    add_dependencies(etscope-tests etscope-stand-in)
    target_compile_definitions(etscope-tests PRIVATE ETSCOPE_STAND_IN="$<TARGET_FILE:etscope-stand-in>")
elseif(CMAKE_CROSSCOMPILING_EMULATOR)
    set(cli "${PROJECT_BINARY_DIR}/emulated/etscope-cli")
endif()
target_compile_definitions(etscope-tests PRIVATE ETSCOPE_CLI="${cli}")
add_test(NAME core COMMAND etscope-tests)
add_custom_target(schema-page COMMAND etscope-tests "[.schema-page]" VERBATIM COMMENT "Rewriting docs/schema.md")

if(ETSCOPE_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_executable(etscope-view-tests)
    etscope_add_sources(etscope-view-tests views)
    target_link_libraries(etscope-view-tests PRIVATE etscope_test_support etscope_views Qt6::Test)
    add_dependencies(etscope-view-tests etscope-cli)
    add_test(NAME views COMMAND etscope-view-tests)
    add_custom_target(screenshots COMMAND etscope-view-tests "[.screenshots]" VERBATIM
        COMMENT "Redrawing docs/images")

    # For the preset `threads`: only the files that hold a test with that tag and, of the window, its worker.
    add_executable(etscope-thread-tests EXCLUDE_FROM_ALL threads_main.cpp)
    etscope_configure(etscope-thread-tests)
    target_link_libraries(etscope-thread-tests PRIVATE etscope_test_support etscope_cli SQLite::SQLite3 Qt6::Widgets)
    if(ETSCOPE_THREAD_TESTS)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS *_test.cpp)
        foreach(file IN LISTS files)
            file(STRINGS "${file}" tagged REGEX "\\[threads\\]")
            if(tagged)
                target_sources(etscope-thread-tests PRIVATE "${file}")
            endif()
        endforeach()
        target_sources(etscope-thread-tests PRIVATE
            ../views/state/worker.cpp ../views/state/request.cpp ../views/widgets/text.cpp
            ../views/widgets/control_wording.cpp)
        set_target_properties(etscope-thread-tests PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 0)
        add_test(NAME threads COMMAND etscope-thread-tests "[threads]")
    endif()
endif()

# Only the preset `fuzz` links it; this lets clang-tidy find how to read it.
add_library(etscope_fuzz_main OBJECT EXCLUDE_FROM_ALL fuzz/main.cpp)
etscope_configure(etscope_fuzz_main)

add_subdirectory(bench)
