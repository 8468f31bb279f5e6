# Provides QCustomPlot::QCustomPlot, built for Qt 6: the system's library, or else the sources in
# QCUSTOMPLOT_SOURCE_DIR, for systems that have no package.
set(QCUSTOMPLOT_SOURCE_DIR "" CACHE PATH "Folder that holds qcustomplot.cpp and qcustomplot.h")

if(QCUSTOMPLOT_SOURCE_DIR)
    add_library(qcustomplot STATIC
        "${QCUSTOMPLOT_SOURCE_DIR}/qcustomplot.cpp" "${QCUSTOMPLOT_SOURCE_DIR}/qcustomplot.h")
    set_target_properties(qcustomplot PROPERTIES AUTOMOC ON COMPILE_WARNING_AS_ERROR OFF)
    target_include_directories(qcustomplot SYSTEM PUBLIC "${QCUSTOMPLOT_SOURCE_DIR}")
    target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
    add_library(QCustomPlot::QCustomPlot ALIAS qcustomplot)
    set(QCustomPlot_FOUND TRUE)
    return()
endif()

find_path(QCustomPlot_INCLUDE_DIR qcustomplot.h)
# The library without a suffix is built for Qt 5.
find_library(QCustomPlot_LIBRARY NAMES QCustomPlotQt6 qcustomplot-qt6)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(QCustomPlot
    REQUIRED_VARS QCustomPlot_LIBRARY QCustomPlot_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Install libqcustomplot-dev, or set QCUSTOMPLOT_SOURCE_DIR to its sources.")

if(QCustomPlot_FOUND AND NOT TARGET QCustomPlot::QCustomPlot)
    add_library(QCustomPlot::QCustomPlot UNKNOWN IMPORTED)
    set_target_properties(QCustomPlot::QCustomPlot PROPERTIES
        IMPORTED_LOCATION "${QCustomPlot_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${QCustomPlot_INCLUDE_DIR}"
        INTERFACE_COMPILE_DEFINITIONS QCUSTOMPLOT_USE_LIBRARY
        INTERFACE_LINK_LIBRARIES "Qt6::Widgets;Qt6::PrintSupport")
endif()
