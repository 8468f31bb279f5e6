#pragma once

#include <QDialog>
#include <array>
#include <vector>

#include "model/queries/runs/assignment_options.h"
#include "views/state/query.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace etscope {

class RunChart;

/// Lets the user say which method ambiguous runs belong to, or split one method's runs into two named
/// groups. It starts from the split that their durations suggest, and changes nothing until it is accepted.
class AssignmentDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens one for the chosen method's runs, without waiting for it.
    static void openFor(WindowState& windowState, QWidget* parent);

    void accept() override;

private:
    struct GroupRow {
        QLabel* summary = nullptr;
        QLineEdit* blocks = nullptr;
        QComboBox* method = nullptr;
        QLineEdit* name = nullptr;
    };

    AssignmentDialog(WindowState& windowState, const std::string& label, QWidget* parent);

    void addGroupRow(QGridLayout& grid, std::size_t group);
    void offer(AssignmentOptions options);
    QString introduction() const;
    void completeOtherMethod(std::size_t group);
    void readBlocks(std::size_t group);
    /// Moves a range of runs to the group that the first of them is not in.
    void moveRuns(BlockId first, BlockId last);
    void showGroups();
    RunGroup runsOf(std::size_t group) const;
    /// One for each group that has runs.
    std::vector<Assignment> assignments() const;
    void showOutcome();

    WindowState& windowState_;
    Query query_;
    AssignmentOptions options_;
    /// For each run, 0 or 1.
    std::vector<std::size_t> groupOf_;
    QLabel* introduction_;
    RunChart* chart_;
    std::array<GroupRow, 2> rows_;
    QLabel* outcome_;
    QPushButton* assign_ = nullptr;
};

}  // namespace etscope
