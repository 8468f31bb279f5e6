#include "views/widgets/missing_file.h"

namespace etscope {

Explanation missingFile(FileKind kind) {
    const QString add =
        QObject::tr(" To add a file, drop it on the right half of this window, or use File ▸ Add Files.");
    switch (kind) {
        case FileKind::Dump:
            return {QObject::tr("Times come from an ETDump"),
                    QObject::tr("An ETDump is the file of timings that the ExecuTorch runtime writes. File ▸ "
                                "Record makes one for you. Or run the model yourself on a runtime that was "
                                "built with the event tracer, as below.") +
                        add,
                    "cmake -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON …\n"
                    "executor_runner --model_path model.pte --etdump_path etdump.etdp"};
        case FileKind::Program:
            return {QObject::tr("This needs the program, a .pte file"),
                    QObject::tr("Find the .pte that the device ran, or save it when you export.") + add,
                    "program.save(\"model.pte\")"};
        case FileKind::Record:
            return {QObject::tr("Modules and source lines come from an ETRecord"),
                    QObject::tr("An ETRecord links the exported program to your Python code. Save one in the "
                                "same export as the .pte, as below.") +
                        add,
                    "edge = to_edge_transform_and_lower(…, generate_etrecord=True)\n"
                    "program = edge.to_executorch()\n"
                    "program.get_etrecord().save(\"etrecord.bin\")"};
        case FileKind::PartitionerLog:
            return {QObject::tr("A partitioner's own reasons come from its log"),
                    QObject::tr("Save what the export prints to a file.") + add,
                    "python export.py 2> export.log"};
        case FileKind::Description:
            return {QObject::tr("The device and the inputs are known only for a recording that etscope made"),
                    QObject::tr("Choose Record in the File menu."), "etscope-cli record model.pte -o bundle"};
        case FileKind::DebugBuffer:
            break;
    }
    return {QObject::tr("Tensor values come from a debug buffer"),
            QObject::tr("That is the file in which the runtime saves each operator's output. File ▸ Record "
                        "makes one if you tick Log tensors. Or have your own runner write one, as below.") +
                add,
            "example_runner --bundled_program_path model.bpte --dump_intermediate_outputs"};
}

}  // namespace etscope
