# Built by `./dev bench` alone. The runner links no Qt: a child's peak memory starts at its parent's.
add_executable(etscope-bench EXCLUDE_FROM_ALL
    ../parsers/backends/made_up_call.cpp ../support/dump_writer.cpp ../support/files.cpp ../support/packing.cpp
    ../support/program_writer.cpp)
etscope_add_sources(etscope-bench cli)
target_compile_options(etscope-bench PRIVATE -O1)
target_compile_definitions(etscope-bench PRIVATE ETSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(etscope-bench PRIVATE etscope_parsers etscope_schemas fmt::fmt PkgConfig::libzip ZLIB::ZLIB)
add_dependencies(etscope-bench etscope-cli)

if(ETSCOPE_WINDOW)
    add_executable(etscope-window-bench EXCLUDE_FROM_ALL)
    etscope_add_sources(etscope-window-bench window)
    target_link_libraries(etscope-window-bench PRIVATE etscope_views etscope_parsers fmt::fmt)
    add_dependencies(etscope-bench etscope-window-bench)
endif()
