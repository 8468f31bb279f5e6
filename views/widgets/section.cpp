#include "views/widgets/section.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <algorithm>

#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"

namespace etscope {
namespace {

constexpr int kSectionGap = 12;

/// Lets its content shrink to its least height. Qt keeps whatever holds a wrapping label at its preferred
/// height, and would scroll the page instead.
class Shrinkable : public QWidget {
public:
    explicit Shrinkable(QWidget* content) { fillWith(*this, content); }

    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return minimumSizeHint(); }
};

}  // namespace

Section::Section(const QString& title, QWidget* body, QWidget* parent)
    : QWidget(parent), title_(headingLabel(title)), note_(mutedLabel()), header_(new QHBoxLayout) {
    note_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header_->addWidget(title_);
    header_->addSpacing(8);
    header_->addWidget(note_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(header_);
    layout->addWidget(body, 1);
}

void Section::setTitle(const QString& title) {
    title_->setText(title);
}

void Section::setNote(const QString& note) {
    note_->setText(note);
}

void Section::addControl(QWidget* control) {
    header_->addWidget(control);
}

QWidget* sectionColumn(std::initializer_list<PagePart> parts) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(kSectionGap, kSectionGap - 2, kSectionGap, kSectionGap - 2);
    layout->setSpacing(kSectionGap - 2);
    for (const PagePart& part : parts) {
        const bool shrinks = part.stretch > 0 && part.widget->hasHeightForWidth();
        layout->addWidget(shrinks ? new Shrinkable(part.widget) : part.widget, part.stretch);
    }
    // Takes the spare height, unless a part does.
    layout->addStretch(std::ranges::any_of(parts, &PagePart::stretch) ? 0 : 1);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(column);
    return area;
}

QWidget* sectionRow(std::initializer_list<QWidget*> sections) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(kSectionGap);
    for (QWidget* section : sections) {
        layout->addWidget(section);
    }
    return row;
}

void shareWidthByNeed(QWidget& row) {
    for (QWidget* section : row.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        // Qt would take what is lacking from each alike, and so squeeze the narrow one most.
        section->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        qobject_cast<QBoxLayout*>(row.layout())->setStretchFactor(section, section->sizeHint().width());
    }
}

}  // namespace etscope
