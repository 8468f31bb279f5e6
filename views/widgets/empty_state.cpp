#include "views/widgets/empty_state.h"

#include <QBoxLayout>

#include "views/widgets/labels.h"

namespace etscope {

Explanation missingFile(FileKind kind) {
    const QString add = QObject::tr(" Then drop it on this window, or use File ▸ Add Files.");
    switch (kind) {
        case FileKind::Dump:
            return {QObject::tr("Times come from an ETDump"),
                    QObject::tr(
                        "Use File ▸ Record, or run the model yourself on a runtime with the event tracer.") +
                        add,
                    "cmake -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON …\n"
                    "executor_runner --model_path model.pte --etdump_path etdump.etdp"};
        case FileKind::Program:
            return {QObject::tr("This needs the program, a .pte file"),
                    QObject::tr("Find the one that the device ran, or save it at export.") + add,
                    "program.save(\"model.pte\")"};
        case FileKind::Record:
            return {QObject::tr("Modules and source lines come from an ETRecord"),
                    QObject::tr("Save one in the same export as the program.") + add,
                    "edge = to_edge_transform_and_lower(…, generate_etrecord=True)\n"
                    "program = edge.to_executorch()\n"
                    "program.get_etrecord().save(\"etrecord.bin\")"};
        case FileKind::PartitionerLog:
            return {QObject::tr("A partitioner's own reasons come from its log"),
                    QObject::tr("Keep what the export prints.") + add, "python export.py 2> export.log"};
        case FileKind::Description:
            return {QObject::tr("The device and the inputs are known only for a recording that etscope made"),
                    QObject::tr("Choose Record in the File menu."), "etscope-cli record model.pte -o bundle"};
        case FileKind::DebugBuffer:
            break;
    }
    return {QObject::tr("Tensor values come from a debug buffer"),
            QObject::tr("Have the runner log tensors, and keep the buffer that it writes.") + add,
            "example_runner --bundled_program_path model.bpte --dump_intermediate_outputs"};
}

EmptyState::EmptyState(QWidget* content, QWidget* parent)
    : QStackedWidget(parent), title_(headingLabel({}, 1.15)), advice_(mutedLabel()), code_(codeLabel()) {
    constexpr int kTextWidth = 620;
    title_->setAlignment(Qt::AlignHCenter);
    advice_->setAlignment(Qt::AlignHCenter);

    auto* text = new QWidget;
    text->setMaximumWidth(kTextWidth);
    auto* lines = new QVBoxLayout(text);
    lines->setSpacing(10);
    lines->addStretch(2);
    for (QLabel* label : {title_, advice_, code_}) {
        lines->addWidget(label);
    }
    lines->addStretch(3);

    auto* message = new QWidget;
    // Ignored, so that an explanation that is not shown does not size the content.
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* centred = new QHBoxLayout(message);
    centred->setContentsMargins({});
    centred->addWidget(text);
    addWidget(content);
    addWidget(message);
    setFocusProxy(content);
}

void EmptyState::explain(const Explanation& explanation) {
    title_->setText(explanation.title);
    advice_->setText(explanation.advice);
    code_->setText(explanation.code);
    code_->setVisible(!explanation.code.isEmpty());
    setCurrentIndex(1);
}

void EmptyState::showContent() {
    setCurrentIndex(0);
}

}  // namespace etscope
