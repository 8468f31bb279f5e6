#include "views/shell/opening/bundle_watcher.h"

#include <QDir>
#include <QFileInfo>
#include <utility>

#include "model/base/file_name.h"
#include "views/widgets/text.h"

namespace etscope {

BundleWatcher::BundleWatcher() {
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        // Qt stops watching a file that another has replaced.
        if (QFileInfo::exists(path)) {
            watcher_.addPath(path);
        }
        emit changed(path);
    });
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &BundleWatcher::seekNewFiles);
}

void BundleWatcher::watch(const QStringList& paths, const Catalog& catalog) {
    stop();
    for (const std::string& input : catalog.inputPaths) {
        if (const QString file = pathText(input); QFileInfo(file).isFile()) {
            watcher_.addPath(file);
        }
    }
    for (const QString& path : paths) {
        if (QFileInfo(path).isDir()) {
            watcher_.addPath(path);
        }
    }
    listed_ = bundleFilesInFolders();
}

void BundleWatcher::stop() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
}

void BundleWatcher::seekNewFiles() {
    const QSet<QString> before = std::exchange(listed_, bundleFilesInFolders());
    for (const QString& file : std::as_const(listed_)) {
        if (!before.contains(file)) {
            emit changed(file);
        }
    }
}

QSet<QString> BundleWatcher::bundleFilesInFolders() const {
    QSet<QString> files;
    for (const QString& folder : watcher_.directories()) {
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files)) {
            if (const std::string name = file.fileName().toStdString();
                namedLikeOurs(name) || namedLikeDebugBuffer(name)) {
                files += file.filePath();
            }
        }
    }
    return files;
}

}  // namespace etscope
