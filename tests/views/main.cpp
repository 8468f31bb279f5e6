#include <QApplication>
#include <QSettings>
#include <iostream>

#include "tests/support/catch_runner.h"
#include "tests/support/files.h"
#include "views/theme/appearance.h"
#include "views/widgets/text.h"

namespace {

/// The offscreen platform complains each time that a window's least size changes.
void printUnlessNoise(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("This plugin does not support")) {
        std::cerr << message.toStdString() << '\n';
    }
}

}  // namespace

int main(int argc, char** argv) {
    // No display is needed, and nothing is read from or written to the user's own settings.
    const etscope::test::ScratchFolder settings;
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ETSCOPE_TEST_PLATFORM", "offscreen").toUtf8());
    qputenv("XDG_CONFIG_HOME", settings.path().c_str());
    qputenv("XDG_RUNTIME_DIR", settings.path().c_str());
    std::filesystem::permissions(settings.path(), std::filesystem::perms::owner_all);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, etscope::pathText(settings.path()));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("etscope");

    qInstallMessageHandler(printUnlessNoise);
    const QApplication application(argc, argv);
    etscope::installTheme();
    return etscope::test::runCatch(argc, argv);
}
