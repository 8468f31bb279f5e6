#include "views/pages/tensors/tensor_panel.h"

#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>
#include <utility>

#include "model/base/task.h"
#include "model/base/text/format.h"
#include "model/exports/npy_export.h"
#include "model/records/tensors/tensor_reader.h"
#include "views/charts/xy_chart.h"
#include "views/pages/tensors/tensor_values_model.h"
#include "views/state/export_path.h"
#include "views/theme/colors.h"
#include "views/widgets/control_wording.h"
#include "views/widgets/empty_state.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

XyPlot histogramPlot(const ValueHistogram& histogram) {
    const auto edge = [histogram](std::size_t bin) {
        return histogram.start + histogram.binWidth * static_cast<double>(bin);
    };
    XySeries area{.color = neutralColor(), .style = XySeries::Style::Area};
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        const auto count = static_cast<double>(histogram.counts[bin]);
        area.points.insert(area.points.end(),
                           {{edge(bin), 0}, {edge(bin), count}, {edge(bin + 1), count}, {edge(bin + 1), 0}});
    }
    const auto describe = [histogram, edge](QPointF at) {
        const double position = (at.x() - histogram.start) / histogram.binWidth;
        if (!(position >= 0 && position < static_cast<double>(histogram.counts.size()))) {
            return QString();
        }
        const auto bin = static_cast<std::size_t>(position);
        return QObject::tr("%1 from %2 to %3")
            .arg(toQString(formatCount(histogram.counts[bin], "value")), toQString(formatNumber(edge(bin))),
                 toQString(formatNumber(edge(bin + 1))));
    };
    return {.y = {.wholeNumbers = true}, .series = {std::move(area)}, .describe = describe};
}

}  // namespace

struct TensorPanel::Content {
    LoggedTensor tensor;
    RawTensor values;
    ValueHistogram histogram;
    /// Why there are no values.
    std::string problem;
};

TensorPanel::TensorPanel(WindowState& windowState)
    : windowState_(windowState),
      query_(windowState),
      title_(headingLabel()),
      save_(new QPushButton(tr("Save as .&npy…"))),
      histogram_(new XyChart(tr("Histogram of the tensor's values"))),
      values_(new TensorValuesModel(this)) {
    auto* grid = new QTableView;
    grid->setObjectName("tensorValues");
    grid->setAccessibleName(tr("Values of the tensor"));
    grid->setModel(values_);
    grid->setFrameShape(QFrame::NoFrame);
    grid->setTabKeyNavigation(false);
    grid->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("-0.00000000000"));
    grid->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    title_->setObjectName("tensorTitle");
    save_->setObjectName("saveNpy");
    histogram_->setEmptyText(tr("This tensor has no finite values to plot."));
    body_ =
        new EmptyState(rememberedSplitter("tensor", Qt::Horizontal, {{histogram_, 330, 1}, {grid, 400, 1}}));
    fillWith(*this, stacked({optionRow({title_, nullptr, save_}), body_}));
    connect(save_, &QPushButton::clicked, this, &TensorPanel::save);
    showTensor(std::nullopt);
}

void TensorPanel::showTensor(std::optional<LoggedTensorId> id) {
    if (id) {
        query_.ask([id = *id](const Profile& profile) { return read(profile, id); },
                   [this](Content content) { fill(std::move(content)); });
        return;
    }
    query_.cancel();
    shown_.reset();
    title_->clear();
    save_->setEnabled(false);
    values_->setTensor({});
    body_->explain({tr("No tensor is chosen"), tr("Choose one above to see its histogram and values.")});
}

TensorPanel::Content TensorPanel::read(const Profile& profile, LoggedTensorId id) {
    constexpr std::size_t kMostBins = 48;
    Content content{readLoggedTensor(profile, id)};
    try {
        content.values = valuesOf(profile, content.tensor);
    } catch (const Error& error) {
        content.problem = messageOf(error, controlWording);
    }
    if (isDecodable(content.values)) {
        content.histogram = histogramOf(content.values, kMostBins);
    }
    return content;
}

void TensorPanel::fill(Content content) {
    const LoggedTensor& tensor = content.tensor;
    shown_ = tensor.id;
    values_->setTensor(std::move(content.values));
    histogram_->setPlot(histogramPlot(content.histogram));
    save_->setEnabled(content.problem.empty());
    title_->setText(tr("Tensor %1: %2 %3%4")
                        .arg(tensor.id.value())
                        .arg(toQString(formatShape(exactShape(tensor.layout.sizes))),
                             toQString(tensor.layout.dtype),
                             values_->isCutShort() ? tr("; the grid shows only its start") : QString()));
    if (content.problem.empty()) {
        body_->showContent();
    } else {
        body_->explain({tr("No values"), toQString(content.problem)});
    }
}

void TensorPanel::save() {
    if (!shown_) {
        return;
    }
    const LoggedTensorId id = *shown_;
    const std::shared_ptr<const Catalog> owner = windowState_.snapshot().catalog;
    const QString path =
        askWhereToExport(windowState_, this, tr("Save Tensor"), QString("tensor_%1.npy").arg(id.value()),
                         tr("NumPy array (*.npy)"));
    if (path.isEmpty()) {
        return;
    }
    if (owner != windowState_.snapshot().catalog) {
        emit windowState_.failed(tr("Other files have opened meanwhile, so the tensor was not saved."));
    } else {
        startTask(windowState_, tr("Saving the tensor"))
            .ask([id, file = toPath(path)](const Profile& profile) { saveNpy(profile, id, file); },
                 [&windowState = windowState_, path] {
                     emit windowState.announced(tr("Saved %1").arg(path));
                 });
    }
}

}  // namespace etscope
