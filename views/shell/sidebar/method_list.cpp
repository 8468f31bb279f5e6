#include "views/shell/sidebar/method_list.h"

#include <QApplication>
#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QSignalBlocker>
#include <QStyledItemDelegate>
#include <algorithm>

#include "model/base/text/escape.h"
#include "model/base/text/format.h"
#include "views/table/cost_bar_delegate.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"
#include "views/widgets/text_fit.h"

namespace etscope {
namespace {

enum MethodRole { ShareRole = Qt::UserRole, RunsRole };

/// The name, then the runs and their median, then the share as a bar and a figure.
class MethodDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto lines = static_cast<int>(nameLines(option, index).size() + runLines(option, index).size());
        return {0, (lines + (index.data(ShareRole).isValid() ? 1 : 0)) * option.fontMetrics.height() + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        const QVariant share = index.data(ShareRole);
        const QStringList name = nameLines(option, index);
        const QRect above = option.rect.marginsRemoved({kMargin, 6, kMargin, 5});
        const QRect below =
            above.adjusted(0, static_cast<int>(name.size()) * option.fontMetrics.height() + 2, 0, 0);

        painter->save();
        painter->setPen(mutedTextColor());
        if (share.isValid()) {
            paintShare(*painter, below, share.toDouble());
        }
        painter->drawText(below, Qt::AlignLeft, runLines(option, index).join('\n'));
        painter->setFont(option.state.testFlag(QStyle::State_Selected) ? chosenFont(option) : option.font);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(above, Qt::AlignLeft, name.join('\n'));
        painter->restore();
    }

private:
    static constexpr int kMargin = 10;

    static int widthOfText(const QStyleOptionViewItem& option) {
        return qobject_cast<const QAbstractScrollArea*>(option.widget)->viewport()->width() - 2 * kMargin;
    }

    static QFont chosenFont(const QStyleOptionViewItem& option) {
        QFont font = option.font;
        font.setWeight(QFont::DemiBold);
        return font;
    }

    /// In the last line of `room`.
    static void paintShare(QPainter& painter, const QRect& room, double share) {
        const QFontMetrics metrics = painter.fontMetrics();
        const QRect track(room.left(), room.bottom() - metrics.height() / 2 - 2,
                          room.width() - metrics.horizontalAdvance("00.0%") - 8, 5);
        painter.drawText(room, Qt::AlignRight | Qt::AlignBottom, toQString(formatShare(share)));
        paintCostBar(painter, track, 1, QColor(128, 128, 128, 40));
        paintCostBar(painter, track, share, neutralColor());
    }

    /// In the wider font, so that choosing a method moves nothing.
    static QStringList nameLines(const QStyleOptionViewItem& option, const QModelIndex& index) {
        return wrapText(index.data().toString(),
                        withinWidth(QFontMetrics(chosenFont(option)), widthOfText(option)));
    }

    static QStringList runLines(const QStyleOptionViewItem& option, const QModelIndex& index) {
        return wrapText(index.data(RunsRole).toString(),
                        withinWidth(option.fontMetrics, widthOfText(option)));
    }
};

}  // namespace

MethodList::MethodList(WindowState& windowState)
    : StateView(windowState), query_(windowState), list_(new QListWidget) {
    list_->setObjectName("methodList");
    list_->setAccessibleName(tr("Methods"));
    list_->setItemDelegate(new MethodDelegate(list_));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true);
    list_->viewport()->setAutoFillBackground(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);

    connect(&windowState, &WindowState::profileChanged, this, &MethodList::listMethods);
    connect(list_, &QListWidget::currentRowChanged, this, &MethodList::choose);
    // Clicking the chosen method again shows its own details.
    connect(list_, &QListWidget::clicked, this, [this] { this->windowState().select({}); });
}

void MethodList::listMethods() {
    const QSignalBlocker blocker(list_);
    list_->clear();
    for (const std::string& method : windowState().snapshot().methods) {
        list_->addItem(toQString(printable(method)));
    }
}

void MethodList::choose(int row) {
    if (row >= 0) {
        windowState().chooseMethod(windowState().snapshot().methods[row]);
    }
}

void MethodList::refresh() {
    const std::vector<std::string>& methods = windowState().snapshot().methods;
    const QSignalBlocker blocker(list_);
    list_->setCurrentRow(static_cast<int>(
        std::ranges::find(methods, windowState().filter().method.value_or("")) - methods.begin()));
    query_.ask(
        [filter = windowState().filter()](const Profile& profile) { return methodCosts(profile, filter); },
        [this](const std::vector<MethodCost>& costs) { showCosts(costs); });
}

void MethodList::showCosts(const std::vector<MethodCost>& costs) {
    // The rows keep their order, so that they do not move under the pointer when the filter changes.
    for (int row = 0; const std::string& method : windowState().snapshot().methods) {
        QListWidgetItem* item = list_->item(row++);
        const auto found = std::ranges::find(costs, method, &MethodCost::label);
        const MethodCost cost = found == costs.end() ? MethodCost{} : *found;
        const QString runs = cost.median ? toQString(formatCount(cost.runs, "run") + " · " +
                                                     formatDuration(*cost.median, windowState().timeScale()))
                                         : tr("no runs");
        item->setData(RunsRole, runs);
        item->setData(ShareRole, cost.median ? QVariant(cost.share) : QVariant());
        item->setData(Qt::AccessibleDescriptionRole, runs);
        item->setToolTip(plainToolTip(
            item->text() + (cost.median ? tr("\n%1 (the median run)\n%2 of the time of all methods together")
                                              .arg(runs, toQString(formatShare(cost.share)))
                                        : QString())));
    }
}

}  // namespace etscope
