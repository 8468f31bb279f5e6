#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QFontDatabase>
#include <QFontMetrics>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

#include "model/base/heap.h"
#include "model/base/version.h"
#include "model/exports/files/unfinished_path.h"
#include "parsers/loader.h"
#include "views/shell/main_window.h"
#include "views/theme/appearance.h"
#include "views/widgets/text.h"

namespace {

constexpr int kBadUsage = 2;

/// Qt aborts when it finds no display, so the command line is read before it looks for one.
bool hasDisplay() {
#if defined(Q_OS_MACOS) || defined(Q_OS_WIN)
    return true;
#else
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#endif
}

/// Qt gives an option one value, so `--base a b` becomes `--base a --base b`.
QStringList withOneValueEach(const QStringList& arguments) {
    QStringList result;
    QString side;
    for (const QString& argument : arguments) {
        if (argument.startsWith('-')) {
            const QString name = argument.section('=', 0, 0);
            side = (name == "--base" || name == "--new") && !result.contains("--") ? name : "";
        } else if (!side.isEmpty() && result.back() != side) {
            result += side;
        }
        result += argument;
    }
    return result;
}

[[noreturn]] void refuseUsage(const QString& cause) {
    std::cerr << "etscope: " << cause.toStdString() << " See etscope --help.\n";
    std::exit(kBadUsage);
}

void readCommandLine(QCommandLineParser& parser, int argc, char** argv) {
    const QCoreApplication withoutDisplay(argc, argv);
    parser.setApplicationDescription(
        "Shows where an ExecuTorch model's time goes. For a terminal, see etscope-cli.\n\n"
        "Examples:\n"
        "  etscope --sample\n"
        "  etscope bundle/\n"
        "  etscope model.pte etrecord.bin etdump.etdp\n"
        "  etscope --base old/ --new new/");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"sample", "Open the bundled sample."});
    parser.addOption({"base", "The build to compare with, as one or more paths.", "PATH"});
    parser.addOption({"new", "The changed build, likewise.", "PATH"});
    parser.addPositionalArgument(
        "PATH", "ETDumps, a program, an ETRecord, a session, or a folder or zip of them.", "[PATH...]");
    // Qt's own list loses the bytes of a name that is not UTF-8.
    QStringList arguments;
    std::transform(argv, argv + argc, std::back_inserter(arguments), etscope::pathText);
    arguments = withOneValueEach(arguments);
    if (!parser.parse(arguments)) {
        refuseUsage(parser.errorText());
    }
    parser.process(arguments);
    const bool hasOthers = parser.isSet("sample") || !parser.positionalArguments().empty();
    if (parser.isSet("base") != parser.isSet("new") || (parser.isSet("new") && hasOthers)) {
        refuseUsage("A comparison takes both --base and --new, and no other paths.");
    }
}

}  // namespace

int main(int argc, char** argv) {
    etscope::growHeapInLargeSteps();
    using namespace etscope;
    QCoreApplication::setOrganizationName("etscope");
    QCoreApplication::setApplicationName("etscope");
    QCoreApplication::setApplicationVersion(toQString(version()));
    QCommandLineParser parser;
    readCommandLine(parser, argc, argv);
    if (!hasDisplay()) {
        std::cerr << "etscope: there is no display; etscope-cli shows the same reports in a terminal\n";
        return kBadUsage;
    }

    removeUnfinishedPathsOnSignals();
    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("org.etscope.etscope");
    const QString data = QDir::cleanPath(QApplication::applicationDirPath() + "/../share/etscope");
    // A wheel cannot depend on a package of fonts, so it brings one font for systems that have none.
    if (!QFontMetrics(QApplication::font()).inFont('a')) {
        QFontDatabase::addApplicationFont(data + "/DejaVuSans.ttf");
    }
    installTheme();
    const QString sample = data + "/sample";
    MainWindow window(loadProfile, sample);
    const QStringList paths = parser.isSet("sample") ? QStringList{sample} : QStringList{};
    window.opener().openPair(parser.values("base"),
                             paths + parser.positionalArguments() + parser.values("new"));
    window.show();
    return QApplication::exec();
}
