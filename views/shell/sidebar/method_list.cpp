#include "views/shell/sidebar/method_list.h"

#include <QApplication>
#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QSignalBlocker>
#include <QStyledItemDelegate>
#include <algorithm>

#include "model/text/display.h"
#include "model/text/escape.h"
#include "views/table/cost_bar_delegate.h"
#include "views/theme/colors.h"
#include "views/widgets/text.h"

namespace etscope {
namespace {

enum MethodRole { ShareRole = Qt::UserRole, RunsRole };

/// The name and the share, then the runs and their median, then a bar.
class MethodDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, 2 * option.fontMetrics.height() + 24};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        const QVariant share = index.data(ShareRole);
        const QString figure = share.isValid() ? toQString(formatShare(share.toDouble())) : QString();
        QRect line = option.rect.marginsRemoved({10, 6, 10, 0});
        line.setHeight(option.fontMetrics.height());
        const QRect below = line.translated(0, line.height() + 2);

        painter->save();
        painter->setPen(mutedTextColor());
        painter->drawText(line, Qt::AlignRight, figure);
        painter->drawText(
            below, Qt::AlignLeft,
            option.fontMetrics.elidedText(index.data(RunsRole).toString(), Qt::ElideRight, below.width()));
        QFont bold = option.font;
        bold.setWeight(option.state.testFlag(QStyle::State_Selected) ? QFont::DemiBold : QFont::Normal);
        const int room = line.width() - option.fontMetrics.horizontalAdvance(figure) - 6;
        painter->setFont(bold);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(line, Qt::AlignLeft,
                          QFontMetrics(bold).elidedText(index.data().toString(), Qt::ElideMiddle, room));
        painter->restore();
        if (share.isValid()) {
            const QRect track(below.left(), below.bottom() + 5, below.width(), 5);
            paintCostBar(*painter, track, 1, QColor(128, 128, 128, 40));
            paintCostBar(*painter, track, share.toDouble(), neutralColor());
        }
    }
};

}  // namespace

MethodList::MethodList(Session& session) : SessionView(session), query_(session), list_(new QListWidget) {
    list_->setObjectName("methodList");
    list_->setAccessibleName(tr("Methods"));
    list_->setItemDelegate(new MethodDelegate(list_));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setUniformItemSizes(true);
    list_->viewport()->setAutoFillBackground(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);

    connect(&session, &Session::profileChanged, this, &MethodList::listMethods);
    connect(list_, &QListWidget::currentRowChanged, this, &MethodList::choose);
    // Clicking the chosen method again shows its own details.
    connect(list_, &QListWidget::clicked, this, [this] { this->session().select({}); });
}

void MethodList::listMethods() {
    const QSignalBlocker blocker(list_);
    list_->clear();
    for (const std::string& method : session().snapshot().methods) {
        list_->addItem(toQString(printable(method)));
    }
}

void MethodList::choose(int row) {
    if (row >= 0) {
        session().chooseMethod(session().snapshot().methods[row]);
    }
}

void MethodList::refresh() {
    const std::vector<std::string>& methods = session().snapshot().methods;
    const QSignalBlocker blocker(list_);
    list_->setCurrentRow(static_cast<int>(std::ranges::find(methods, session().filter().method.value_or("")) -
                                          methods.begin()));
    query_.ask([filter = session().filter()](const Profile& profile) { return methodCosts(profile, filter); },
               [this](const std::vector<MethodCost>& costs) { showCosts(costs); });
}

void MethodList::showCosts(const std::vector<MethodCost>& costs) {
    // The rows keep their order, so that they do not move under the pointer when the filter changes.
    for (int row = 0; const std::string& method : session().snapshot().methods) {
        QListWidgetItem* item = list_->item(row++);
        const auto found = std::ranges::find(costs, method, &MethodCost::label);
        const MethodCost cost = found == costs.end() ? MethodCost{} : *found;
        const QString runs = cost.median ? toQString(formatCount(cost.runs, "run") + " · " +
                                                     formatDuration(*cost.median, session().timeScale()))
                                         : tr("no runs");
        item->setData(RunsRole, runs);
        item->setData(ShareRole, cost.median ? QVariant(cost.share) : QVariant());
        item->setData(Qt::AccessibleDescriptionRole, runs);
        item->setToolTip(
            plainToolTip(item->text() + (cost.median ? tr("\n%1 (median)\n%2 of the time of all methods")
                                                           .arg(runs, toQString(formatShare(cost.share)))
                                                     : QString())));
    }
}

}  // namespace etscope
