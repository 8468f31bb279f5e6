# What is installed where. The component `cli` needs no Qt; `window` adds the desktop app to it.
set(resources "${PROJECT_SOURCE_DIR}/resources")
set(data "${CMAKE_INSTALL_DATADIR}")

function(etscope_install_program target component summary)
    install(TARGETS ${target} COMPONENT ${component})
    set(page "${CMAKE_CURRENT_BINARY_DIR}/${target}.1")
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${CMAKE_COMMAND}\"
        \"-DPROGRAM=$<TARGET_FILE:${target}>\" \"-DSUMMARY=${summary}\" -DVERSION=${PROJECT_VERSION}
        \"-DPAGE=${page}\" -P \"${CMAKE_CURRENT_SOURCE_DIR}/cmake/WriteManPage.cmake\")" COMPONENT ${component})
    install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component})
    install(FILES "${resources}/completions/etscope.bash" RENAME ${target}
        DESTINATION "${data}/bash-completion/completions" COMPONENT ${component})
endfunction()

etscope_install_program(etscope-cli cli "report where an ExecuTorch model spends its time")
install(DIRECTORY "${resources}/sample" "${resources}/sample-mended" DESTINATION "${data}/etscope" COMPONENT cli)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC COMPONENT cli)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC COMPONENT cli)
install(FILES "${resources}/completions/etscope.zsh" RENAME _etscope
    DESTINATION "${data}/zsh/vendor-completions" COMPONENT cli)
# A Debian package points to the system's copy.
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC COMPONENT licence)

if(ETSCOPE_WINDOW)
    etscope_install_program(etscope window "see where an ExecuTorch model spends its time")
    set(desktop "${resources}/desktop")
    install(FILES "${desktop}/org.etscope.etscope.desktop" DESTINATION "${data}/applications" COMPONENT window)
    install(FILES "${desktop}/org.etscope.etscope.metainfo.xml" DESTINATION "${data}/metainfo" COMPONENT window)
    install(FILES "${desktop}/etscope-mime.xml" RENAME etscope.xml DESTINATION "${data}/mime/packages"
        COMPONENT window)
    install(FILES "${resources}/icons/etscope.svg" DESTINATION "${data}/icons/hicolor/scalable/apps"
        COMPONENT window)
endif()

include(EtscopePackages)
