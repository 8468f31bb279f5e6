#include "views/pages/fold_box.h"

#include "views/state/window_state.h"

namespace etscope {

QCheckBox* foldBox(WindowState& windowState, const QString& name) {
    auto* box = new QCheckBox(QObject::tr("Fold &repeated layers"));
    box->setObjectName(name);
    box->setToolTip(QObject::tr("Add up layers.0.attention, layers.1.attention, … as layers.*.attention"));
    box->setChecked(windowState.filter().foldRepeats);
    QObject::connect(box, &QCheckBox::clicked, &windowState, [&windowState](bool folded) {
        windowState.editFilter([folded](Filter& filter) { filter.foldRepeats = folded; });
    });
    QObject::connect(&windowState, &WindowState::filterChanged, box,
                     [box, &windowState] { box->setChecked(windowState.filter().foldRepeats); });
    return box;
}

}  // namespace etscope
