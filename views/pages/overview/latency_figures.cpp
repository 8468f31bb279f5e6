#include "views/pages/overview/latency_figures.h"

#include <QGridLayout>

#include "model/reports/table/cell_text.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {

LatencyFigures::LatencyFigures(QWidget* parent) : QWidget(parent) {
    const std::initializer_list<std::pair<const char*, QString>> figures{
        {"p50", tr("Median")}, {"mean", tr("Mean")},       {"p90", tr("p90")},
        {"p99", tr("p99")},    {"first", tr("First run")}, {"runs", tr("Runs")}};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(16);
    for (const auto& [column, title] : figures) {
        const int position = static_cast<int>(values_.size());
        QLabel* value = plainLabel();
        QFont font = value->font();
        font.setPointSizeF(font.pointSizeF() * 1.4);
        font.setBold(position == 0);
        value->setFont(font);
        value->setObjectName(QString("latency-") + column);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        QLabel* caption = mutedLabel(title);
        firstTitle_ = std::string_view(column) == "first" ? caption : firstTitle_;
        grid->addWidget(caption, 0, position);
        grid->addWidget(value, 1, position);
        grid->setColumnStretch(position, 1);
        values_.emplace(column, value);
    }
}

void LatencyFigures::setReport(const Table& methods, bool countsFirstRun) {
    firstTitle_->setText(countsFirstRun ? tr("First run") : tr("First counted"));
    for (const auto& [name, label] : values_) {
        const std::size_t column = methods.columnIndex(name);
        label->setText(methods.rows.empty() ? QString()
                                            : toQString(displayText(methods, methods.rows.front(), column)));
        label->setToolTip(plainToolTip(toQString(methods.columns[column].help)));
        label->setAccessibleName(toQString(methods.columns[column].title) + " " + label->text());
    }
}

}  // namespace etscope
