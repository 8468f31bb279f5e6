file(COPY sample DESTINATION "${PROJECT_BINARY_DIR}/share/etscope")
