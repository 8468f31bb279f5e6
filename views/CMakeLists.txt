add_library(etscope_views STATIC)
etscope_add_sources(etscope_views .)
set_target_properties(etscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(etscope_views
    PUBLIC etscope_model Qt6::Widgets
    PRIVATE Qt6::Svg Qt6::PrintSupport QCustomPlot::QCustomPlot)
