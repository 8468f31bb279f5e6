# CPack's settings. `cpack` makes the whole product, and `cpack -D ETSCOPE_PACKAGE=etscope-cli` the
# command line alone; PackageChoice.cmake tells the two apart.
find_package(Git QUIET)
execute_process(COMMAND "${GIT_EXECUTABLE}" log -1 "--format=%an <%ae>" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE last_author OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set(ETSCOPE_MAINTAINER "${last_author}" CACHE STRING "The packages' maintainer, as NAME <ADDRESS>")

foreach(package IN ITEMS etscope etscope-cli)
    set(changelog "${CMAKE_CURRENT_BINARY_DIR}/${package}/changelog")
    install(CODE "
        execute_process(COMMAND date -uR OUTPUT_VARIABLE today)
        file(WRITE \"${changelog}\" \"${package} (${PROJECT_VERSION}) unstable; urgency=medium\n\n\"
            \"  * Release ${PROJECT_VERSION}.\n\n -- ${ETSCOPE_MAINTAINER}  \${today}\")
        execute_process(COMMAND gzip -9nf \"${changelog}\" COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT ${package}-debian EXCLUDE_FROM_ALL)
    install(FILES debian/copyright "${changelog}.gz" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/${package}"
        COMPONENT ${package}-debian EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_ETSCOPE_BUILD_DIR "${PROJECT_BINARY_DIR}")
set(CPACK_ETSCOPE_PROCESSOR "${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageChoice.cmake")
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "${ETSCOPE_MAINTAINER}")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
