#include "views/assignment/assignment_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <algorithm>
#include <limits>

#include "model/base/statistics.h"
#include "model/base/text/format.h"
#include "views/assignment/option_text.h"
#include "views/charts/run_chart.h"
#include "views/theme/colors.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

QString groupTitle(std::size_t group) {
    return group == 0 ? AssignmentDialog::tr("Group A") : AssignmentDialog::tr("Group B");
}

/// Names must not hold what labels and `--assign` use to set them apart.
QValidator* nameValidator(QObject* parent) {
    return new QRegularExpressionValidator(QRegularExpression("[^:=|]*"), parent);
}

}  // namespace

void AssignmentDialog::openFor(WindowState& windowState, QWidget* parent) {
    if (const std::optional<std::string>& label = windowState.filter().method) {
        (new AssignmentDialog(windowState, *label, parent))->open();
    }
}

AssignmentDialog::AssignmentDialog(WindowState& windowState, const std::string& label, QWidget* parent)
    : QDialog(parent),
      windowState_(windowState),
      query_(windowState),
      introduction_(plainLabel()),
      chart_(new RunChart(tr("Duration of each run"))),
      outcome_(selectableLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Assign Runs"));
    introduction_->setWordWrap(true);
    outcome_->setForegroundRole(QPalette::PlaceholderText);
    outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    chart_->setEmptyText(tr("There are no runs to assign."));

    auto* grid = new QGridLayout;
    for (int column = 0;
         const QString& title : {tr("Its blocks in the ETDump"), tr("Method"), tr("Name of the group")}) {
        grid->addWidget(mutedLabel(title), 0, ++column);
    }
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 2);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    assign_ = buttons->addButton(tr("&Assign"), QDialogButtonBox::AcceptRole);
    assign_->setEnabled(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(introduction_);
    layout->addWidget(chart_, 1);
    layout->addWidget(
        mutedLabel(tr("Double-click a run, or drag over several, to move them to the other group.")));
    layout->addLayout(grid);
    addGroupRow(*grid, 0);
    addGroupRow(*grid, 1);
    layout->addWidget(outcome_);
    layout->addWidget(buttons);
    resize(fontMetrics().averageCharWidth() * 120, fontMetrics().height() * 32);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&windowState, &WindowState::aboutToReplaceProfile, this, &QDialog::reject);
    connect(chart_, &RunChart::rangeChosen, this, &AssignmentDialog::moveRuns);
    connect(chart_, &RunChart::runActivated, this, [this](const Subject& run) {
        const BlockId block = run.block.value_or(BlockId());
        moveRuns(block, block);
        chart_->highlight(block);
    });
    query_.ask([label](const Profile& profile) { return assignmentOptions(profile, label); },
               [this](AssignmentOptions options) { offer(std::move(options)); });
}

void AssignmentDialog::accept() {
    windowState_.change([assignments = assignments()](Profile& profile) { profile.assignAll(assignments); });
    QDialog::accept();
}

void AssignmentDialog::addGroupRow(QGridLayout& grid, std::size_t group) {
    GroupRow& row = rows_[group];
    row = {plainLabel(), new QLineEdit, new QComboBox, new QLineEdit};
    row.blocks->setAccessibleName(tr("Blocks of %1").arg(groupTitle(group)));
    row.blocks->setMaxLength(std::numeric_limits<int>::max());
    row.blocks->setPlaceholderText(tr("such as 2,4-5"));
    row.method->setAccessibleName(tr("Method of %1").arg(groupTitle(group)));
    row.method->setPlaceholderText(tr("Choose…"));
    row.method->setMinimumContentsLength(14);
    row.name->setAccessibleName(tr("Name of %1").arg(groupTitle(group)));
    row.name->setPlaceholderText(tr("optional"));
    row.name->setValidator(nameValidator(this));
    for (int column = 0;
         QWidget * widget : std::array<QWidget*, 4>{row.summary, row.blocks, row.method, row.name}) {
        grid.addWidget(widget, static_cast<int>(group) + 1, column++);
    }
    connect(row.blocks, &QLineEdit::editingFinished, this, [this, group] { readBlocks(group); });
    connect(row.method, &QComboBox::currentIndexChanged, this, [this, group] { completeOtherMethod(group); });
    connect(row.method, &QComboBox::currentTextChanged, this, &AssignmentDialog::showOutcome);
    connect(row.name, &QLineEdit::textChanged, this, &AssignmentDialog::showOutcome);
}

void AssignmentDialog::offer(AssignmentOptions options) {
    options_ = std::move(options);
    for (const BlockId run : options_.runs.runs) {
        groupOf_.push_back(options_.split && std::ranges::binary_search(options_.split->slow, run) ? 1 : 0);
    }
    introduction_->setText(introduction());
    for (std::size_t group = 0; group < rows_.size(); ++group) {
        QComboBox& method = *rows_[group].method;
        for (const std::string& name : options_.methods) {
            method.addItem(toQString(name));
        }
        if (options_.methods.empty()) {
            method.setEditable(true);
            method.setValidator(nameValidator(this));
        }
        method.setCurrentText(toQString(options_.current));
        if (options_.split && !options_.current.empty()) {
            rows_[group].name->setText(group == 0 ? "short" : "long");
        }
    }
    showGroups();
}

QString AssignmentDialog::introduction() const {
    const QString label = toQString(options_.runs.label);
    const QString doubt = options_.current.empty()
                              ? tr("The runs of %1 could belong to several methods, and an ETDump does not "
                                   "record which one ran.")
                                    .arg(label)
                              : tr("If %1 does two kinds of work, such as prefill and decode, split its runs "
                                   "so that each kind gets its own figures.")
                                    .arg(label);
    return doubt + " " +
           (options_.split ? tr("The durations of the runs suggest the two groups below.")
                           : tr("The durations of the runs do not fall into two groups."));
}

void AssignmentDialog::completeOtherMethod(std::size_t group) {
    QComboBox& other = *rows_[1 - group].method;
    if (options_.current.empty() && other.count() == 2 && other.currentIndex() < 0) {
        other.setCurrentIndex(1 - rows_[group].method->currentIndex());
    }
}

void AssignmentDialog::readBlocks(std::size_t group) {
    const QString text = rows_[group].blocks->text().trimmed();
    try {
        const BlockSet blocks = text.isEmpty() ? BlockSet() : BlockSet::parse(text.toStdString());
        for (std::size_t run = 0; run < groupOf_.size(); ++run) {
            groupOf_[run] = blocks.contains(options_.runs.runs[run]) ? group : 1 - group;
        }
        showGroups();
    } catch (const Error& error) {
        outcome_->setText(toQString(error.what()));
        assign_->setEnabled(false);
    }
}

void AssignmentDialog::moveRuns(BlockId first, BlockId last) {
    const std::vector<BlockId>& runs = options_.runs.runs;
    const auto begin = groupOf_.begin() + (std::ranges::lower_bound(runs, first) - runs.begin());
    const auto end = groupOf_.begin() + (std::ranges::upper_bound(runs, last) - runs.begin());
    std::fill(begin, end, 1 - *begin);
    showGroups();
}

void AssignmentDialog::showGroups() {
    RunChart::Content content{.runs = options_.runs, .groupOf = groupOf_, .scale = windowState_.timeScale()};
    for (std::size_t group = 0; group < rows_.size(); ++group) {
        const RunGroup runs = runsOf(group);
        QString summary = groupTitle(group) + ": " + toQString(formatCount(std::ssize(runs.runs), "run"));
        if (!runs.runs.empty()) {
            summary += tr(", median %1").arg(durationText(median(runs.totals), content.scale));
        }
        const QString blocks = toQString(BlockSet(runs.runs).text());
        rows_[group].summary->setText(summary);
        rows_[group].blocks->setText(blocks);
        rows_[group].blocks->setCursorPosition(0);
        content.groups.push_back({groupTitle(group), seriesColor(group)});
    }
    if (options_.split) {
        content.rule = XyRule{Qt::Horizontal, options_.split->threshold.count, tr("suggested split")};
    }
    chart_->setRuns(std::move(content));
    showOutcome();
}

RunGroup AssignmentDialog::runsOf(std::size_t group) const {
    RunGroup runs;
    for (std::size_t run = 0; run < groupOf_.size(); ++run) {
        if (groupOf_[run] == group) {
            runs.runs.push_back(options_.runs.runs[run]);
            runs.totals.push_back(options_.runs.totals[run]);
        }
    }
    return runs;
}

std::vector<Assignment> AssignmentDialog::assignments() const {
    std::vector<Assignment> all;
    for (std::size_t group = 0; group < rows_.size(); ++group) {
        if (const BlockSet blocks(runsOf(group).runs); !blocks.empty()) {
            all.push_back({rows_[group].method->currentText().trimmed().toStdString(),
                           rows_[group].name->text().trimmed().toStdString(), blocks});
        }
    }
    return all;
}

void AssignmentDialog::showOutcome() {
    constexpr std::size_t kLongestShown = 300;
    const std::vector<Assignment> all = assignments();
    const bool complete =
        !all.empty() && std::ranges::none_of(all, [](const Assignment& one) { return one.method.empty(); });
    std::string options;
    for (const Assignment& assignment : all) {
        options += " " + optionText(assignment);
    }
    assign_->setEnabled(complete);
    outcome_->setText(!complete ? tr("Choose a method for each group that has runs.")
                      : options.size() > kLongestShown
                          ? QString()
                          : tr("The same with etscope-cli:%1").arg(toQString(options)));
}

}  // namespace etscope
