add_library(etscope_views STATIC)
etscope_add_sources(etscope_views .)
set_target_properties(etscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(etscope_views
    PUBLIC etscope_graph etscope_model Qt6::Widgets
    PRIVATE Qt6::Svg Qt6::PrintSupport QCustomPlot::QCustomPlot)

# The icons and the manual are built in, so they cannot go missing or be of another version.
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(etscope_views icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})
qt_add_resources(etscope_views manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})
