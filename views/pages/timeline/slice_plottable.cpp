#include "views/pages/timeline/slice_plottable.h"

#include "model/base/module_path.h"
#include "model/base/text/format.h"
#include "model/display/charts/module_labels.h"
#include "model/reports/table/cell_text.h"
#include "views/pages/timeline/slice_style.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

/// Nothing narrower holds a label worth measuring.
constexpr int kNarrowestLabelled = 24;
/// A run stays this wide at any zoom, so that it can be found.
constexpr int kNarrowestRun = 3;

QRect boxIn(const QRect& strip, int left, int right) {
    const int width = right - left;
    return {strip.left() + left, strip.top(), width > 2 ? width - 1 : width, strip.height()};
}

/// Each occurrence of the selection has a line below it.
void underline(QPainter& painter, const QRect& box) {
    painter.fillRect(box.left(), box.bottom() - 1, box.width(), 3, QGuiApplication::palette().text().color());
}

}  // namespace

SlicePlottable::SlicePlottable(QCPAxis* timeAxis, QCPAxis* rowAxis, const TimelineState& state)
    : QCPAbstractPlottable(timeAxis, rowAxis), state_(state) {
    setSelectable(QCP::stNone);
    setAntialiased(false);
}

double SlicePlottable::selectTest(const QPointF& /*position*/, bool /*onlySelectable*/,
                                  QVariant* /*details*/) const {
    // The selection is the window state's, and Scene::hit() finds what is under the pointer.
    return -1;
}

QCPRange SlicePlottable::getKeyRange(bool& found, QCP::SignDomain /*domain*/) const {
    found = state_.hasScene();
    return found ? QCPRange(state_.whole().from, state_.whole().to) : QCPRange();
}

QCPRange SlicePlottable::getValueRange(bool& found, QCP::SignDomain /*domain*/,
                                       const QCPRange& /*keys*/) const {
    found = state_.hasScene();
    return {0, found ? static_cast<double>(state_.scene().rows().size()) : 0};
}

void SlicePlottable::draw(QCPPainter* painter) {
    // QCustomPlot draws once by itself, right after it is made.
    if (!state_.hasScene()) {
        return;
    }
    const Projection projection{state_.axis(), state_.view(), clipRect().width()};
    const Frame frame = state_.scene().frame(projection);
    const std::vector<SceneRow>& rows = state_.scene().rows();
    painter->setFont(parentPlot()->font());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const std::optional<std::size_t> track = rows[row].track) {
            drawBars(*painter, stripOf(row), *track, frame.bars[*track]);
            outlineCurrent(*painter, stripOf(row), *track, projection);
        } else if (frame.bands) {
            drawBands(*painter, stripOf(row), rows[row].bandRow, *frame.bands);
        } else if (rows[row].bandRow == 0) {
            painter->setPen(mutedTextColor());
            painter->drawText(stripOf(row), Qt::AlignCenter, tr("Zoom in on a run to see its modules"));
        }
    }
}

void SlicePlottable::outlineCurrent(QPainter& painter, const QRect& strip, std::size_t track,
                                    const Projection& projection) const {
    const std::optional<SliceRef> current = state_.current();
    if (!current || current->track != track || state_.selectsModule()) {
        return;
    }
    const Span span = state_.timeline().span(*current);
    if (projection.columnOf(span.end()) >= 0 && projection.columnOf(span.start) < projection.width) {
        const Bar bar = barOf(state_.timeline().tracks()[track], current->index, projection);
        outlineBox(painter, boxIn(strip, bar.left, bar.right));
    }
}

void SlicePlottable::drawLegendIcon(QCPPainter* painter, const QRectF& box) const {
    painter->fillRect(box, neutralColor());
}

QRect SlicePlottable::stripOf(std::size_t row) const {
    const int top = qRound(valueAxis()->coordToPixel(static_cast<double>(row)));
    const int bottom = qRound(valueAxis()->coordToPixel(static_cast<double>(row + 1)));
    return {clipRect().left(), top + 2, clipRect().width(), bottom - top - 3};
}

void SlicePlottable::drawBars(QPainter& painter, const QRect& strip, std::size_t track,
                              const std::vector<Bar>& bars) const {
    // What passes the filter is drawn last, so that a short run is not hidden by its faded neighbour.
    std::vector<Bar> passing;
    for (const Bar& bar : bars) {
        if (state_.passes({track, bar.index})) {
            passing.push_back(bar);
        } else {
            drawBar(painter, strip, track, bar, false);
        }
    }
    for (const Bar& bar : passing) {
        drawBar(painter, strip, track, bar, true);
    }
}

void SlicePlottable::drawBar(QPainter& painter, const QRect& strip, std::size_t track, const Bar& bar,
                             bool passes) const {
    const SliceRef slice{track, bar.index};
    const SiteInfo* site = state_.timeline().siteOf(slice);
    const Fill own = site != nullptr ? fillOf(*site) : fillOf(state_.timeline().blockOf(slice));
    const Fill fill = passes ? own : faded(own);
    const int right = site != nullptr ? bar.right : std::max(bar.right, bar.left + kNarrowestRun);
    const QRect box = boxIn(strip, bar.left, right);
    fillBox(painter, box, fill);
    if (site != nullptr && state_.isSelected(slice)) {
        underline(painter, box);
    }
    if (box.width() >= kNarrowestLabelled) {
        labelBox(painter, box, labelsOf(slice), fill.color);
    }
}

void SlicePlottable::drawBands(QPainter& painter, const QRect& strip, int bandRow,
                               const std::vector<ModuleBand>& bands) const {
    const Timeline& timeline = state_.timeline();
    const Subject& selection = state_.selection();
    const Fill own = moduleFill();
    const Fill outside = faded(own);
    for (const ModuleBand& band : bands) {
        if (band.row != bandRow) {
            continue;
        }
        const ModuleInfo& module = timeline.catalog().modules[band.module];
        const Fill& fill = state_.passes(sliceOf(band.block)) ? own : outside;
        const QRect box = boxIn(strip, band.left, band.right);
        fillBox(painter, box, fill);
        if (state_.selectsModule() && moduleContains(selection.module.value_or(""), module.path) &&
            selection.method == timeline.blocks()[band.block].label) {
            underline(painter, box);
        }
        if (box.width() >= kNarrowestLabelled) {
            QStringList names;
            for (const std::string& label :
                 moduleLabels(timeline.catalog().modules[band.outer].path, module.path, module.className)) {
                names += toQString(label);
            }
            if (const QString kind = toQString(leafName(module.className)); !names.front().startsWith(kind)) {
                names.prepend(names.front() + " · " + kind);
            }
            labelBox(painter, box, names, fill.color);
        }
    }
}

QStringList SlicePlottable::labelsOf(SliceRef slice) const {
    const Timeline& timeline = state_.timeline();
    const SiteInfo* site = timeline.siteOf(slice);
    const bool isEstimate = site != nullptr && site->op && timeline.catalog().operators[*site->op].estimated;
    const QString time = " · " + toQString(isEstimate ? markSign(Mark::Kind::Estimated) : "") +
                         durationText(fractional(timeline.span(slice).length), state_.scale());
    if (site != nullptr) {
        const QString name = toQString(site->label);
        return {name + time, name, toQString(shortOperatorTitle(site->label))};
    }
    const Block& block = timeline.blockOf(slice);
    const QString title = toQString(state_.scene().titleOf(block));
    return {title + time, title, block.kind == BlockKind::Run ? toQString(block.label) : title};
}

}  // namespace etscope
