file(COPY sample sample-mended DESTINATION "${PROJECT_BINARY_DIR}/share/etscope")
