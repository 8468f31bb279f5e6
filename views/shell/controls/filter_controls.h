// The toolbar's editors of the shared filter. Each shows the filter, whoever changed it.
#pragma once

class QComboBox;
class QLineEdit;
class QWidget;

namespace etscope {

class WindowState;

QComboBox* makeMethodBox(WindowState& windowState);
/// Takes block numbers, as in `2,4-5`.
QLineEdit* makeRunsField(WindowState& windowState);
/// One switch, and how many runs it leaves out.
QWidget* makeWarmUpSwitch(WindowState& windowState);
QLineEdit* makeTextFilter(WindowState& windowState);

}  // namespace etscope
