#include "views/pages/overview/latency_figures.h"

#include <QGridLayout>

#include "model/reports/table/cell_text.h"
#include "views/widgets/labels.h"
#include "views/widgets/text.h"

namespace etscope {

LatencyFigures::LatencyFigures(QWidget* parent) : QWidget(parent) {
    const std::initializer_list<std::pair<const char*, QString>> figures{
        {"p50", tr("Median")},      {"mean", tr("Mean")},    {"p90", tr("p90")},  {"p99", tr("p99")},
        {"first", tr("First run")}, {"load", tr("Loading")}, {"runs", tr("Runs")}};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(16);
    for (int position = 0; const auto& [column, title] : figures) {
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
        grid->setColumnStretch(position++, 1);
        if (std::string_view(column) == "load") {
            load_ = value;
            loadTitle_ = caption;
        } else {
            values_.emplace(column, value);
        }
    }
}

void LatencyFigures::clear() {
    load_->clear();
    for (const auto& [column, label] : values_) {
        label->clear();
    }
}

void LatencyFigures::setLoad(const std::optional<LoadTime>& load, const TimeScale& scale) {
    loadTitle_->setText(load && load->loads > 1 ? tr("All %1 loads").arg(load->loads) : tr("Loading"));
    load_->setText(load ? durationText(fractional(load->total), scale) : "–");
    load_->setToolTip(
        !load ? tr("The ETDump did not record the loading of this method.")
        : load->own
            ? tr("The time of Program::load_method, which comes before the first run.")
            : tr("The time of Program::load_method. The ETDump does not say which method was loaded."));
    load_->setAccessibleName(loadTitle_->text() + " " + load_->text());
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
