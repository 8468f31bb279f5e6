#pragma once

#include <QDialog>

namespace etscope {

/// The pages of docs/, which are built into the program.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);
};

}  // namespace etscope
