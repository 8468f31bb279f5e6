# Read by cpack for each package that it makes.
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Reads an ExecuTorch program, its export record and a dump from the device,
and shows the time of each method by operator, module and delegate.")

if(ETSCOPE_PACKAGE STREQUAL "etscope-cli")
    set(CPACK_PACKAGE_NAME etscope-cli)
    set(components cli)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "profiling inspector for ExecuTorch, command line only")
else()
    set(components cli window)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "profiling inspector for ExecuTorch")
    # Qt loads these at run time, so no library names them. Newer releases package the SVG plugins apart.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.6), fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info")
    set(CPACK_DEBIAN_PACKAGE_PROVIDES etscope-cli)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS etscope-cli)
    set(CPACK_DEBIAN_PACKAGE_REPLACES etscope-cli)
endif()

if(CPACK_GENERATOR STREQUAL "DEB")
    list(APPEND components ${CPACK_PACKAGE_NAME}-debian)
else()
    list(APPEND components licence)
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components)
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_ETSCOPE_BUILD_DIR}" etscope ${component} /)
endforeach()
set(CPACK_PACKAGE_FILE_NAME
    "${CPACK_PACKAGE_NAME}-${CPACK_PACKAGE_VERSION}-${CPACK_SYSTEM_NAME}-${CPACK_ETSCOPE_PROCESSOR}")
