# A library, so that tests can run the command line within their own process.
add_library(etscope_cli STATIC)
etscope_add_sources(etscope_cli cli)
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(etscope_cli PUBLIC etscope_parsers PRIVATE CLI11::CLI11 fmt::fmt)

# The command line carries its Python script within it, so that no installation can lack it.
file(READ cli/record/run_with_wheel.py wheel_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/record/run_with_wheel.py)
configure_file(cli/record/wheel_script.h.in generated/app/cli/record/wheel_script.h @ONLY)
target_include_directories(etscope_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_executable(etscope-cli cli_main.cpp)
etscope_configure(etscope-cli)
target_link_libraries(etscope-cli PRIVATE etscope_cli)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    etscope_add_emulated(etscope-cli)
endif()

if(ETSCOPE_WINDOW)
    add_executable(etscope)
    etscope_add_sources(etscope window)
    target_link_libraries(etscope PRIVATE etscope_views etscope_parsers)
    # The window records through it.
    add_dependencies(etscope etscope-cli)
endif()
