// The toolbar's editors of the shared filter. Each shows the filter, whoever changed it.
#pragma once

class QComboBox;
class QLineEdit;
class QWidget;

namespace etscope {

class Session;

QComboBox* makeMethodBox(Session& session);
/// Takes block numbers, as in `2,4-5`.
QLineEdit* makeRunsField(Session& session);
/// One switch, and how many runs it leaves out.
QWidget* makeWarmUpSwitch(Session& session);
QLineEdit* makeTextFilter(Session& session);

}  // namespace etscope
